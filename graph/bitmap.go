package graph

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/rondo/rondo/internal/assemble"
	"github.com/rondo/rondo/internal/hugemem"
)

// An idBitmap is a set of small ids.
type idBitmap []uint64

// addEnds adds both ends of each edge, and counts the new ids. There must be room.
func (m idBitmap) addEnds(edges []uint64) (fresh int) {
	for _, edge := range edges {
		source, target := assemble.Ends(edge)
		// Always storing would make each id wait for the one before.
		if m[source/64]>>(source%64)&(m[target/64]>>(target%64))&1 == 0 {
			fresh += m.add(source) + m.add(target)
		}
	}
	return fresh
}

func (m idBitmap) add(id uint32) (fresh int) {
	word := m[id/64]
	m[id/64] = word | 1<<(id%64)
	return int(^word >> (id % 64) & 1)
}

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
	words       []rankedWord
}

type rankedWord struct{ bits, below uint32 }

func (w rankedWord) rank(id uint32) uint32 {
	return w.below + uint32(bits.OnesCount32(w.bits&(1<<(id%32)-1)))
}

func (m idBitmap) ranks() idRanks {
	r := idRanks{words: hugemem.Make[rankedWord](2 * len(m))}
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
		// Fetching the words in a loop of their own lets many of them miss the cache at once.
		var fetched [256][2]rankedWord
		for some := range slices.Chunk(edges, len(fetched)) {
			for i, edge := range some {
				source, target := assemble.Ends(edge)
				fetched[uint8(i)] = [2]rankedWord{r.words[source/32], r.words[target/32]}
			}
			for i, edge := range some {
				source, target := assemble.Ends(edge)
				some[i] = assemble.Join(fetched[uint8(i)][0].rank(source), fetched[uint8(i)][1].rank(target))
			}
		}
	case r.first != 0:
		offset := assemble.Join(r.first, r.first)
		for i := range edges {
			edges[i] -= offset
		}
	}
}
