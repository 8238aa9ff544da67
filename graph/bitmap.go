package graph

import (
	"iter"
	"math/bits"
)

// An idBitmap is a set of small ids.
type idBitmap []uint64

// addEnds adds both ends of each edge. None is above most.
func (m *idBitmap) addEnds(edges []uint64, most uint64) {
	m.makeRoom(most)
	words := *m
	for _, edge := range edges {
		source, target := splitEnds(edge)
		words.add(source)
		words.add(target)
	}
}

func (m idBitmap) add(id uint32) {
	// Always storing would make each id wait for the one before.
	if word := &m[id/64]; *word>>(id%64)&1 == 0 {
		*word |= 1 << (id % 64)
	}
}

func (m *idBitmap) makeRoom(most uint64) { m.grow(1<<bits.Len64(most)/64 + 1) }

func (m *idBitmap) grow(words int) {
	if words > len(*m) {
		*m = append(*m, make([]uint64, words-len(*m))...)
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
	words       []rankedWord
}

type rankedWord struct{ bits, below uint32 }

func (m idBitmap) ranks() idRanks {
	r := idRanks{words: make([]rankedWord, 2*len(m))}
	for i := range r.words {
		word := uint32(m[i/2] >> (i % 2 * 32))
		r.words[i] = rankedWord{word, uint32(r.count)}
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
		words := r.words
		rank := func(id uint32) uint32 {
			word := words[id/32]
			return word.below + uint32(bits.OnesCount32(word.bits&(1<<(id%32)-1)))
		}
		for i, edge := range edges {
			source, target := splitEnds(edge)
			edges[i] = joinEnds(rank(source), rank(target))
		}
	case r.first != 0:
		offset := joinEnds(r.first, r.first)
		for i := range edges {
			edges[i] -= offset
		}
	}
}
