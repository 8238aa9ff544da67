package share

import (
	"iter"
	"math/bits"
)

// A Route is a set of slots in the message vector, with a bit for each.
type Route []byte

// NewRoute returns an empty route.
func NewRoute(slots int) Route { return make(Route, (slots+7)/8) }

// Add puts slots in the route.
func (r Route) Add(slots []uint32) {
	for _, slot := range slots {
		r[slot/8] |= 1 << (slot % 8)
	}
}

// Cut returns the route's slots from first up to end, counted from first.
func (r Route) Cut(first, end int) Route {
	part := NewRoute(end - first)
	for i := range end - first {
		part[i/8] |= r[(first+i)/8] >> ((first + i) % 8) & 1 << (i % 8)
	}
	return part
}

// Runs yields the ranges of consecutive slots.
func (r Route) Runs() iter.Seq2[int, int] {
	return func(yield func(first, end int) bool) {
		first, inside := 0, byte(0) // all ones, within a run
		for i, eight := range r {
			for turns := eight ^ inside; turns != 0; {
				bit := bits.TrailingZeros8(turns)
				if inside = ^inside; inside != 0 {
					first = 8*i + bit
				} else if !yield(first, 8*i+bit) {
					return
				}
				turns = (eight ^ inside) >> bit << bit
			}
		}
		if inside != 0 {
			yield(first, 8*len(r))
		}
	}
}
