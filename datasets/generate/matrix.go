package generate

import "math/bits"

// The chances of the four quadrants, in hundredths. Rows are sources.
const (
	topLeft    = 57
	topRight   = 19
	bottomLeft = 19
)

const (
	pairOutcomes = 100 * 100
	// pairsPerWord takes 40 of a word's 64 bits, which leaves a bias under 2^-24.
	pairsPerWord = 3
)

// A matrix draws cells of an R-MAT adjacency matrix, two levels at a time.
type matrix struct {
	scale uint
	rows  random
	pairs [pairOutcomes]uint8 // two bits of the source, then two of the target
}

func newMatrix(scale uint, seed uint64) *matrix {
	m := &matrix{scale: scale, rows: newRandom(seed, forQuadrants)}
	for outcome := range m.pairs {
		m.pairs[outcome] = quadrant(outcome/100)<<1 | quadrant(outcome%100)
	}
	return m
}

// quadrant maps 0 to 99 to a source bit (4) and a target bit (1).
func quadrant(percent int) uint8 {
	switch {
	case percent < topLeft:
		return 0
	case percent < topLeft+topRight:
		return 1
	case percent < topLeft+topRight+bottomLeft:
		return 4
	default:
		return 4 | 1
	}
}

// draw returns the edge with the given number.
func (m *matrix) draw(row uint64) (source, target uint32) {
	words := m.rows.forRow(row)
	var levels uint
	for levels < m.scale {
		fraction := words.next()
		for range pairsPerWord {
			var outcome uint64
			outcome, fraction = bits.Mul64(fraction, pairOutcomes)
			pair := uint32(m.pairs[outcome])
			source, target = source<<2|pair>>2, target<<2|pair&3
		}
		levels += 2 * pairsPerWord
	}
	return source >> (levels - m.scale), target >> (levels - m.scale)
}
