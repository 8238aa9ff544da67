// Package combine folds the values of equal keys, in bounded memory.
package combine

import (
	"bytes"
	"iter"
	"math/bits"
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
	hasher
}

// Two words and a length tell any short key, so most lookups read one cache line.
type slot[V any] struct {
	a, b  uint64
	size  uint32 // the key's length plus one, or 0 if the slot is free
	at    uint32 // in keys
	value V
}

// New returns a table that keeps to about limit bytes, even while it grows.
func New[V any](limit int) *Table[V] {
	limit = min(limit, 1<<30)
	mostSlots := 1 << (bits.Len(uint(max(4, limit/2/int(unsafe.Sizeof(slot[V]{}))))) - 1)
	return &Table[V]{
		slots: make([]slot[V], min(mostSlots, 16)), mostSlots: mostSlots, mostKeyBytes: limit / 6,
		hasher: newHasher(),
	}
}

// Add folds a value into that of its key. If the table is then full, it must be
// cleared before the next call.
func (t *Table[V]) Add(key []byte, value V, fold func(a, b V) V) (full bool) {
	a, b, hash := t.digest(key)
	slots, size := t.slots, uint32(len(key)+1)
	for i := hash; ; i++ {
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
