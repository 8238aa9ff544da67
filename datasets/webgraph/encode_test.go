package webgraph

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// spell writes a number as a string of 0s and 1s, straight from the definition
// of its code.
func spell(c code, x int64) string {
	binary := strconv.FormatInt(x+1, 2)
	switch c {
	case unary:
		return strings.Repeat("0", int(x)) + "1"
	case gamma:
		return spell(unary, int64(len(binary)-1)) + binary[1:]
	case delta:
		return spell(gamma, int64(len(binary)-1)) + binary[1:]
	}
	k := int(c)
	h := (len(binary) - 1) / k
	return spell(unary, int64(h)) + minimalBinary(x+1-1<<(h*k), 1<<((h+1)*k)-1<<(h*k))
}

// minimalBinary is the shortest prefix code for x among size values.
func minimalBinary(x, size int64) string {
	width := 0
	for int64(1)<<width < size {
		width++
	}
	digits := func(x int64, width int) string { return strconv.FormatInt(1<<width|x, 2)[1:] }
	spare := 1<<width - size
	if x < spare {
		return digits(x, width-1)
	}
	return digits(x+spare, width)
}

// pack turns a string of 0s and 1s into bytes, and ignores spaces.
func pack(bits string) []byte {
	bits = strings.ReplaceAll(bits, " ", "")
	data := make([]byte, (len(bits)+7)/8)
	for i, bit := range []byte(bits) {
		data[i/8] |= (bit - '0') << (7 - i%8)
	}
	return data
}

// An encoder writes lists in the BVGraph format, with no regard for speed.
type encoder struct {
	header
	bits strings.Builder
}

// encode stores lists, each modelled on the one backs[node] before it, if any.
func encode(h header, lists [][]int32, backs []int) []byte {
	e := encoder{header: h}
	for node, list := range lists {
		e.put(h.codes.degree, len(list))
		if len(list) == 0 {
			continue
		}
		if h.window > 0 {
			e.put(h.codes.reference, backs[node])
			if backs[node] > 0 {
				list = e.putBlocks(list, lists[node-backs[node]])
			}
		}
		if len(list) > 0 && h.minInterval > 0 {
			list = e.putIntervals(node, list)
		}
		for i, target := range list {
			if i == 0 {
				e.putSigned(h.codes.residual, int(target)-node)
			} else {
				e.put(h.codes.residual, int(target-list[i-1]-1))
			}
		}
	}
	return pack(e.bits.String())
}

func (e *encoder) put(c code, x int) { e.bits.WriteString(spell(c, int64(x))) }

func (e *encoder) putSigned(c code, x int) { e.put(c, max(2*x, -2*x-1)) }

func (e *encoder) putBlocks(list, model []int32) (rest []int32) {
	blocks := []int{0}
	for _, target := range model {
		if copying := len(blocks)%2 == 1; slices.Contains(list, target) != copying {
			blocks = append(blocks, 0)
		}
		blocks[len(blocks)-1]++
	}
	e.put(e.codes.blockCount, len(blocks)-1)
	for i, length := range blocks[:len(blocks)-1] {
		e.put(e.codes.block, length-min(i, 1))
	}
	return slices.DeleteFunc(slices.Clone(list), func(target int32) bool { return slices.Contains(model, target) })
}

func (e *encoder) putIntervals(node int, list []int32) (rest []int32) {
	var runs [][]int32
	for len(list) > 0 {
		n := 1
		for n < len(list) && list[n] == list[n-1]+1 {
			n++
		}
		if int64(n) >= e.minInterval {
			runs = append(runs, list[:n])
		} else {
			rest = append(rest, list[:n]...)
		}
		list = list[n:]
	}
	e.put(e.codes.interval, len(runs))
	for i, run := range runs {
		if i == 0 {
			e.putSigned(e.codes.interval, int(run[0])-node)
		} else {
			e.put(e.codes.interval, int(run[0]-slices.Max(runs[i-1])-2))
		}
		e.put(e.codes.interval, len(run)-int(e.minInterval))
	}
	return rest
}

// properties returns the text of a properties file for h.
func (h header) properties() string {
	name := func(c code) string {
		if c > 0 {
			return fmt.Sprint("ZETA", c)
		}
		return map[code]string{unary: "UNARY", gamma: "GAMMA", delta: "DELTA"}[c]
	}
	c := h.codes
	return fmt.Sprintf("graphclass=it.unimi.dsi.webgraph.BVGraph\nversion=0\n"+
		"nodes=%d\narcs=%d\nwindowsize=%d\nminintervallength=%d\n"+
		"compressionflags=OUTDEGREES_%s|REFERENCES_%s|BLOCK_COUNT_%s|BLOCKS_%s|INTERVALS_%s|RESIDUALS_%s\n",
		h.nodes, h.arcs, h.window, h.minInterval,
		name(c.degree), name(c.reference), name(c.blockCount), name(c.block), name(c.interval), name(c.residual))
}

var defaultCodes = codes{degree: gamma, reference: unary, blockCount: gamma, block: gamma, interval: gamma, residual: 3}
