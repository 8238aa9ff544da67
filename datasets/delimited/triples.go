package delimited

import (
	"math"
	"math/bits"

	"github.com/rondo/rondo/datasets/internal/rows"
)

// scanTriples is the fast path for lines of two ids of up to 8 digits and a short
// number, such as a weight. It returns the size of those that it has added.
func (p *parser) scanTriples(text []byte) (size int) {
	for len(text)-size >= len(window{}) && cap(p.ends)-len(p.ends) >= len(windowEnds{}) {
		taken := p.triples((*window)(text[size:]))
		if taken == 0 {
			break
		}
		size += int(taken)
	}
	return size
}

// triples reads the whole lines that w starts with.
func (p *parser) triples(w *window) (start uint) {
	separators := w.nonDigits()
	next := func() uint { // 64 if there is none
		at := uint(bits.TrailingZeros64(separators))
		separators &= separators - 1
		return at
	}
	for {
		middle, last, point := next(), next(), next()
		end, first, second, whole := point, middle-start, last-middle-1, point-last-1
		if point > 63 || (first-1)|(second-1)|(whole-1) > 7 || w[middle&63] != p.gap || w[last&63] != p.gap {
			return start
		}
		source, target := w.short(start, first), w.short(middle+1, second)
		number := float64(w.short(last+1, whole))
		if w[point] == '.' && p.gap != '.' {
			end = next()
			// As in rows.Notation.Parse, which also judges what may be a thousands mark.
			decimals := end - point - 1
			if end > 63 || decimals-1 > 7 || whole+decimals > rows.ExactDigits || decimals == 3 && p.weight >= 0 && !p.notation.IsDecimal('.') {
				return start
			}
			scale := math.Pow10(int(decimals))
			number = (float64(number*scale) + float64(w.short(point+1, decimals))) / scale
		}
		if w[end] == '\r' {
			end, separators = end+1, separators&(separators-1)
		}
		if w[end] != '\n' || source < lowest[first&63] || target < lowest[second&63] {
			return start
		}
		p.addIDs(source, target, number)
		start = end + 1
	}
}
