package graph

import (
	"iter"
	"math/bits"

	"github.com/rondo/rondo/internal/assemble"
	"github.com/rondo/rondo/internal/hugemem"
	"github.com/rondo/rondo/internal/kernel"
)

// An idBitmap is a set of small ids.
type idBitmap []uint64

// makeRoom returns the bytes by which m has grown.
func (m *idBitmap) makeRoom(most uint64) int {
	before := len(*m)
	m.grow(1<<bits.Len64(most)/64 + 1)
	return 8 * (len(*m) - before)
}

func (m *idBitmap) grow(words int) {
	if words > len(*m) {
		grown := hugemem.Make[uint64](words)
		copy(grown, *m)
		*m = grown
	}
}

func (m *idBitmap) addAll(other idBitmap) {
	m.grow(len(other))
	for i, word := range other {
		(*m)[i] |= word
	}
}

func (m idBitmap) all() iter.Seq[int64] {
	return func(yield func(int64) bool) {
		for i, word := range m {
			for ; word != 0; word &= word - 1 {
				if !yield(int64(64*i + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// An idRanks says how many ids of a set lie below one of them.
type idRanks struct {
	count       int
	first, last uint32
	words       []kernel.RankedWord
}

func (m idBitmap) ranks() idRanks {
	r := idRanks{words: hugemem.Make[kernel.RankedWord](2 * len(m))}
	for i := range r.words {
		word := uint32(m[i/2] >> (i % 2 * 32))
		r.words[i] = kernel.RankedWord{Bits: word, Below: uint32(r.count)}
		if word == 0 {
			continue
		}
		if r.count == 0 {
			r.first = uint32(32*i + bits.TrailingZeros32(word))
		}
		r.last = uint32(32*i + bits.Len32(word) - 1)
		r.count += bits.OnesCount32(word)
	}
	return r
}

func (r *idRanks) consecutive() bool { return r.count == 0 || int(r.last-r.first)+1 == r.count }

// apply replaces both ends of each edge by their ranks.
func (r *idRanks) apply(edges []uint64) {
	switch {
	case !r.consecutive():
		kernel.Rank(endsOf(edges), r.words)
	case r.first != 0:
		offset := assemble.Join(r.first, r.first)
		for i := range edges {
			edges[i] -= offset
		}
	}
}
