package delimited

import (
	"bytes"
	"math/bits"

	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/internal/kernel"
)

// This file is the fast path. It takes only lines whose meaning is plain, and
// stops before any other, so it never has an error to report.

// firstGap is the delimiter, or the blank that the first edge has for it.
func (l *layout) firstGap() byte {
	if at := bytes.IndexAny(l.first.Text, " \t"); at >= 0 && l.delimiter == rows.Blanks {
		return l.first.Text[at]
	}
	return l.delimiter
}

// scanIntegers adds the edges of the first lines of text to p.ends, while
// there is room, and returns the size of those lines.
func (p *parser) scanIntegers(text []byte) (size int) {
	if len(text) == 0 || text[0]-'0' > 9 || p.source != 0 || p.target != 1 {
		return 0
	}
	if p.weight < 0 && p.fits(2, 2) {
		var n int
		size, n = scanPairs(text, p.gap, p.ends[len(p.ends):cap(p.ends)])
		p.ends = p.ends[:len(p.ends)+n]
	}
	if (p.weight < 0 || p.weight == 2) && p.fits(3, 3) {
		size += p.scanTriples(text[size:])
	}
	return size + p.scanWideRows(text[size:])
}

// scanPairs reads lines of exactly two ids, of up to 16 digits, into ends. It
// returns the bytes read and the ids written. Finding the separators of a whole
// window first lets the processor convert several lines at once.
func scanPairs(text []byte, delimiter byte, ends []int64) (size, n int) {
	size, n = kernel.Pairs(text, delimiter, ends)
	for len(text)-size >= len(window{}) && len(ends)-n >= len(windowEnds{}) {
		w := (*window)(text[size:])
		taken, ids := w.pairs(w.nonDigits(), delimiter, (*windowEnds)(ends[n:]))
		if taken == 0 {
			break
		}
		size, n = size+int(taken), n+int(ids)
	}
	return size, n
}

// windowEnds has room for the ids of a window full of the shortest lines.
type windowEnds [32]int64

// pairs reads the whole lines of two ids that w starts with.
func (w *window) pairs(separators uint64, delimiter byte, ends *windowEnds) (start, n uint) {
	for {
		rest := separators & (separators - 1)
		if rest == 0 {
			return start, n
		}
		// The top bit and the mask change no value, but spare the compiler's checks.
		middle := uint(bits.TrailingZeros64(separators|1<<63)) & 63
		end := uint(bits.TrailingZeros64(rest|1<<63)) & 63
		separators = rest & (rest - 1)
		if w[middle] != delimiter {
			return start, n
		}
		first, second := middle-start, end-middle-1
		if w[end] != '\n' {
			if w[end] != '\r' || w[end+1] != '\n' {
				return start, n
			}
			end, separators = end+1, separators&(separators-1)
		}

		// A call to w.id would cost as much as all of this.
		var source, target int64
		switch {
		case first <= 8:
			source = w.short(start, first)
		case first <= 16:
			source = w.short(start, first-8)*1e8 + w.short(middle-8, 8)
		default:
			return start, n
		}
		if source < lowest[first&63] {
			return start, n
		}
		ends[n&31] = source
		switch {
		case second <= 8:
			target = w.short(middle+1, second)
		case second <= 16:
			target = w.short(middle+1, second-8)*1e8 + w.short(middle+second-7, 8)
		default:
			return start, n
		}
		if target < lowest[second&63] {
			return start, n
		}
		ends[(n+1)&31] = target
		start, n = end+1, n+2
	}
}

// scanWideRows reads the lines that scanPairs and scanTriples leave: those with further
// columns, or with ids of more than 16 digits.
func (p *parser) scanWideRows(text []byte) (size int) {
	for len(text)-size >= len(window{}) && len(p.ends) < cap(p.ends) {
		w := (*window)(text[size:])
		separators := w.nonDigits()
		middle := uint(bits.TrailingZeros64(separators))
		end := uint(bits.TrailingZeros64(separators & (separators - 1)))
		source, target := w.id(0, middle), w.id(middle+1, end-middle-1)
		if source < 0 || target < 0 || w[middle] != p.gap {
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
		if c := text[size-tail]; c == '\n' || c == '\r' {
			break // scanPairs or scanTriples may take the next
		}
	}
	return size
}

// maxTail leaves the limits on a row to the general parser.
const maxTail = 4 << 10

// scanTail measures the rest of a line after its ids, and finds the weight. The
// size is 0 if the line has quotes, padding, empty fields, an odd width, or
// bytes beyond ASCII, which a decoder may have put for bad ones. Where blanks
// delimit, any run of them will do.
func (p *parser) scanTail(text []byte) (size int, weight []byte) {
	text = text[:min(len(text), maxTail)]
	delimiter, column := p.delimiter, 2
	for size < len(text) && (text[size] == delimiter || text[size] == '\t' && delimiter == rows.Blanks) {
		size++
		start := size
		for size < len(text) && int8(text[size]) > '"' && text[size] != delimiter {
			size++
		}
		if size == start {
			if delimiter == rows.Blanks {
				continue
			}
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
