package delimited

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// This file is the fast path. It takes only lines whose meaning is plain, and
// stops before any other, so it never has an error to report.

// maxIDDigits keeps an id inside an int64.
const maxIDDigits = 18

// window is the text that may be read for one pair of ids. It is larger than
// the longest pair, so that masked offsets need no bounds checks.
type window = [96]byte

// scanIntegers adds the edges of the first lines of text to p.ends, while
// there is room, and returns the size of those lines.
func (p *parser) scanIntegers(text []byte) int {
	if len(text) == 0 || text[0]-'0' > 9 || p.source != 0 || p.target != 1 {
		return 0
	}
	size := 0
	if p.weight < 0 && p.fits(2, 2) {
		var n int
		size, n = scanPairs(text, p.delimiter, p.ends[len(p.ends):cap(p.ends)])
		p.ends = p.ends[:len(p.ends)+n]
	}
	if size == 0 {
		size = p.scanWideRows(text)
	}
	return size
}

// scanPairs reads lines of exactly two ids, of up to 16 digits, into ends. It
// returns the bytes read and the ids written. The steps of scanID are spelled
// out for each id, because a call would cost as much as they do.
func scanPairs(text []byte, delimiter byte, ends []int64) (size, n int) {
	for size <= len(text)-len(window{}) && n < len(ends)-1 {
		line := (*window)(text[size : size+len(window{})])

		word := load(line, 0)
		digits := digitsIn(word)
		source := valueOf(word, digits)
		if line[digits&31] != delimiter {
			word = load(line, 8)
			more := digitsIn(word)
			if digits != 8 || more == 0 || line[(8+more)&31] != delimiter {
				break
			}
			source, digits = source*lowest[(more+1)&31]+valueOf(word, more), 8+more
		}
		if source < lowest[digits&31] {
			break
		}

		start := digits + 1
		word = load(line, start)
		digits = digitsIn(word)
		target := valueOf(word, digits)
		if line[(start+digits)&63]-'0' <= 9 {
			word = load(line, start+8)
			more := digitsIn(word)
			target, digits = target*lowest[(more+1)&31]+valueOf(word, more), 8+more
		}
		end := start + digits
		if line[end&63] != '\n' {
			if line[end&63] != '\r' || line[(end+1)&63] != '\n' {
				break
			}
			end++
		}
		if target < lowest[digits&31] {
			break
		}

		pair := ends[n : n+2 : n+2]
		pair[0], pair[1] = source, target
		size, n = size+int(end)+1, n+2
	}
	return size, n
}

// scanWideRows reads lines of two ids that go on with further columns.
func (p *parser) scanWideRows(text []byte) (size int) {
	for len(text)-size >= len(window{}) && len(p.ends) < cap(p.ends) {
		line := (*window)(text[size:])
		source, end := scanID(line, 0)
		if source < 0 || line[end&63] != p.delimiter {
			break
		}
		target, end := scanID(line, end+1)
		if target < 0 {
			break
		}
		tail, field := p.scanTail(text[size+int(end):])
		if tail == 0 {
			break
		}
		var weight float64
		if p.weight >= 0 {
			var err error
			if weight, err = p.parseWeight(field); err != nil {
				break
			}
		}
		p.addIDs(source, target, weight)
		size += int(end) + tail
	}
	return size
}

// maxTail leaves the limits on a row to the general parser.
const maxTail = 4 << 10

// scanTail measures the rest of a line after its ids, and finds the weight. The
// size is 0 if the line has quotes, padding, empty fields or an odd width.
func (p *parser) scanTail(text []byte) (size int, weight []byte) {
	text = text[:min(len(text), maxTail)]
	delimiter, column := p.delimiter, 2
	for size < len(text) && text[size] == delimiter {
		size++
		start := size
		for size < len(text) && text[size] > '"' && text[size] != delimiter {
			size++
		}
		if size == start {
			return 0, nil
		}
		if column == p.weight {
			weight = text[start:size]
		}
		column++
	}
	if size < len(text) && text[size] == '\r' {
		size++
	}
	if size == len(text) || text[size] != '\n' || !p.fits(column, column) {
		return 0, nil
	}
	return size + 1, weight
}

// scanID reads the id at start and returns where it ends. The id is -1 if
// there are no digits, too many, or a leading zero.
func scanID(line *window, start uint) (id int64, end uint) {
	for end = start; end-start <= 16 && line[end&63]-'0' <= 9; {
		word := load(line, end)
		digits := digitsIn(word)
		id, end = id*lowest[(digits+1)&31]+valueOf(word, digits), end+digits
		if digits < 8 {
			break
		}
	}
	if end-start > maxIDDigits || id < lowest[(end-start)&31] {
		return -1, end
	}
	return id, end
}

// parseID returns the id that is spelled exactly as name, or -1.
func parseID(name []byte) int64 {
	if len(name) == 0 || len(name) > maxIDDigits || name[0] == '0' && len(name) > 1 {
		return -1
	}
	var id int64
	for _, c := range name {
		if c-'0' > 9 {
			return -1
		}
		id = id*10 + int64(c-'0')
	}
	return id
}

// lowest holds the least id with each count of digits, so one comparison
// refuses both a leading zero and an empty field. From 2 on, lowest[n] is also
// 10 to the power n-1.
var lowest = [32]int64{math.MaxInt64, 0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17}

// load returns eight bytes, the first lowest, with digits turned into 0 to 9.
func load(line *window, at uint) uint64 {
	return binary.LittleEndian.Uint64(line[at&63:][:8]) ^ 0x3030303030303030
}

// digitsIn counts the digits that word starts with. Adding 0x76 sets the top
// bit of any byte above 9, and a carry spoils only the bytes after it.
func digitsIn(word uint64) uint {
	return uint(bits.TrailingZeros64((word+0x7676767676767676|word)&0x8080808080808080)) / 8
}

// valueOf joins the first 1 to 8 digits of word: in twos, in fours, then all.
func valueOf(word uint64, digits uint) int64 {
	word <<= (64 - 8*digits) & 63
	word = word * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	word = word * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return int64(word * (10000<<32 + 1) >> 32)
}
