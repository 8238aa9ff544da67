// Package combine folds the values of equal keys, in bounded memory.
package combine

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"
	"iter"
	"math/bits"
	"math/rand/v2"
	"unsafe"

	"github.com/rondo/rondo/internal/hugemem"
)

// A Table holds one value for each key. V must hold no pointers.
//
// When it is full depends only on its limit and on the keys since Clear. Its
// hash is random, which shows only in the order of All.
type Table[V any] struct {
	slots []slot[V]
	keys  []byte
	count int

	mostSlots, mostKeyBytes int
	salt                    [2]uint64
	seed                    maphash.Seed
}

// Two words and a length tell any short key, so most lookups read one cache line.
type slot[V any] struct {
	a, b  uint64
	size  uint32 // the key's length plus one, or 0 if the slot is free
	at    uint32 // in keys
	value V
}

const shortKeyBytes = 16

// New returns a table that keeps to about limit bytes, even while it grows.
func New[V any](limit int) *Table[V] {
	limit = min(limit, 1<<30)
	mostSlots := 1 << (bits.Len(uint(max(4, limit/2/int(unsafe.Sizeof(slot[V]{}))))) - 1)
	return &Table[V]{
		slots: make([]slot[V], min(mostSlots, 16)), mostSlots: mostSlots, mostKeyBytes: limit / 6,
		salt: [2]uint64{rand.Uint64(), rand.Uint64()}, seed: maphash.MakeSeed(),
	}
}

// Add folds a value into that of its key. If the table is then full, it must be
// cleared before the next call.
func (t *Table[V]) Add(key []byte, value V, fold func(a, b V) V) (full bool) {
	var a, b uint64
	switch n := len(key); {
	case n > shortKeyBytes:
		a = maphash.Bytes(t.seed, key)
	case n >= 4:
		// Four loads that overlap cover any such length, with no branch on it.
		step := n >> 3 << 2
		a = uint64(binary.LittleEndian.Uint32(key))<<32 | uint64(binary.LittleEndian.Uint32(key[step:]))
		b = uint64(binary.LittleEndian.Uint32(key[n-4:]))<<32 | uint64(binary.LittleEndian.Uint32(key[n-4-step:]))
	case n > 0:
		a = uint64(key[0])<<16 | uint64(key[n>>1])<<8 | uint64(key[n-1])
	}
	slots, size := t.slots, uint32(len(key)+1)
	for i := t.hash(a, b); ; i++ {
		s := &slots[i&uint64(len(slots)-1)]
		if s.a == a && s.b == b && s.size == size && (len(key) <= shortKeyBytes || bytes.Equal(key, t.keyOf(s))) {
			s.value = fold(s.value, value)
			return false
		}
		if s.size == 0 {
			*s = slot[V]{a, b, size, uint32(len(t.keys)), value}
			return t.added(key)
		}
	}
}

func (t *Table[V]) hash(a, b uint64) uint64 {
	high, low := bits.Mul64(a^t.salt[0], b^t.salt[1])
	high, low = bits.Mul64(high^low, 0x9e3779b97f4a7c15)
	return high ^ low
}

func (t *Table[V]) keyOf(s *slot[V]) []byte { return t.keys[s.at:][:s.size-1] }

func (t *Table[V]) added(key []byte) (full bool) {
	t.keys = append(t.keys, key...)
	if t.count++; t.count >= len(t.slots)/2 && len(t.slots) < t.mostSlots {
		t.grow()
	}
	return t.count >= t.mostSlots/4*3 || len(t.keys) >= t.mostKeyBytes
}

func (t *Table[V]) grow() {
	old := t.slots
	t.slots = hugemem.MakeThrifty[slot[V]](2 * len(old))
	mask := uint64(len(t.slots) - 1)
	for i := range old {
		if old[i].size == 0 {
			continue
		}
		at := t.hash(old[i].a, old[i].b) & mask
		for t.slots[at].size != 0 {
			at = (at + 1) & mask
		}
		t.slots[at] = old[i]
	}
}

// All yields each key and its value, in no fixed order.
func (t *Table[V]) All() iter.Seq2[[]byte, *V] {
	return func(yield func([]byte, *V) bool) {
		for i := range t.slots {
			if s := &t.slots[i]; s.size != 0 && !yield(t.keyOf(s), &s.value) {
				return
			}
		}
	}
}

// Clear empties the table, and keeps its memory.
func (t *Table[V]) Clear() {
	if t.count > 0 {
		clear(t.slots)
	}
	t.keys, t.count = t.keys[:0], 0
}
