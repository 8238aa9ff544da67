package generate

import "math/bits"

// A random is a SplitMix64 generator (Steele, Lea and Flood, 2014). It costs
// nothing to start, so every row of a graph can have its own.
type random uint64

// A purpose keeps apart the draws that one seed makes for different ends.
type purpose uint64

const (
	forShifts purpose = iota
	forQuadrants
	forShuffle
)

func newRandom(seed uint64, p purpose) random {
	return random(scramble(seed)).forRow(uint64(p))
}

// forRow derives an independent generator, and leaves r as it is.
func (r random) forRow(row uint64) random {
	return random(scramble(uint64(r) + (row+1)*goldenStep))
}

// goldenStep is 2^64 divided by the golden ratio.
const goldenStep = 0x9e3779b97f4a7c15

func (r *random) next() uint64 {
	*r += goldenStep
	return scramble(uint64(*r))
}

// below returns a number from 0 to n-1, with a bias of at most n/2^64.
func (r *random) below(n uint64) uint64 {
	value, _ := bits.Mul64(r.next(), n)
	return value
}

func scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
