package graph

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/rondo/rondo/internal/hugemem"
)

// An internTable gives each distinct name a key, counting from 0. It holds
// ids or texts, never both. Keys depend on timing and on a random hash, and
// never show in the graph.
//
// Nearly all lookups find their name, and take no lock. The rest are tried
// again under the lock, which also covers a reader of an outgrown array.
type internTable struct {
	slots  atomic.Pointer[[]internSlot]
	chunks atomic.Pointer[[][]byte] // the texts, each after its key and its length
	salt   uint64
	seed   maphash.Seed

	mu      sync.Mutex
	entries []uint64 // by key: the id, or the place of the text
	used    int      // bytes of the last chunk
}

type internSlot struct {
	hash uint64
	// ref is 0 while the slot is empty. Otherwise it is one more than an id's
	// key or a text's place, and is stored after all that it refers to.
	ref atomic.Uint64
}

// A lookup is one goroutine's room for finding many names at once.
type lookup struct {
	hashes []uint64
	keys   []uint32
	missed []int
	names  *nameList // nil for ids
}

const (
	offsetBits  = 32 // a text's place is its chunk, then its offset
	textHeader  = 8
	touchAtOnce = 256
)

func (t *internTable) init() {
	slots := make([]internSlot, 64)
	t.slots.Store(&slots)
	t.chunks.Store(new([][]byte))
	t.salt, t.seed = rand.Uint64(), maphash.MakeSeed()
}

func (t *internTable) internIDs(l *lookup, ids []int64) []uint32 {
	l.hashes, l.names = slices.Grow(l.hashes[:0], len(ids))[:len(ids)], nil
	for i, id := range ids {
		// Each step can be undone, so equal hashes mean equal ids.
		hash := (uint64(id) ^ t.salt) * 0x9e3779b97f4a7c15
		l.hashes[i] = (hash ^ hash>>32) * 0xd6e8feb86659fd93
	}
	return t.intern(l, func(i int) (entry, ref uint64) { return uint64(ids[i]), uint64(len(t.entries)) + 1 })
}

func (t *internTable) internTexts(l *lookup, names *nameList) []uint32 {
	l.hashes, l.names = l.hashes[:0], names
	for i := range names.len() {
		l.hashes = append(l.hashes, maphash.Bytes(t.seed, names.at(i)))
	}
	return t.intern(l, func(i int) (entry, ref uint64) {
		place := t.storeText(names.at(i))
		return place, place + 1
	})
}

func (t *internTable) intern(l *lookup, store func(i int) (entry, ref uint64)) []uint32 {
	l.keys = slices.Grow(l.keys[:0], len(l.hashes))[:len(l.hashes)]
	for from := 0; from < len(l.hashes); from += touchAtOnce {
		to := min(from+touchAtOnce, len(l.hashes))
		slots := *t.slots.Load()
		touch(slots, l.hashes[from:to])
		l.missed = l.missed[:0]
		for i := from; i < to; i++ {
			if t.probe(slots, l, i) != nil {
				l.missed = append(l.missed, i)
			}
		}
		if len(l.missed) > 0 {
			t.insertMissed(l, store)
		}
	}
	return l.keys
}

// home uses the top bits of a hash, so that growing writes in order.
func home(slots []internSlot, hash uint64) int {
	slot, _ := bits.Mul64(hash, uint64(len(slots)))
	return int(slot)
}

// touch brings slots into the cache. With no branch on what they hold, the
// processor waits for many of them at once.
func touch(slots []internSlot, hashes []uint64) {
	for _, hash := range hashes {
		slots[home(slots, hash)].ref.Load()
	}
}

// probe sets the key of name i, or returns the empty slot where it belongs.
func (t *internTable) probe(slots []internSlot, l *lookup, i int) *internSlot {
	hash := l.hashes[i]
	for at := home(slots, hash); ; at = (at + 1) & (len(slots) - 1) {
		slot := &slots[at]
		ref := slot.ref.Load()
		switch {
		case ref == 0:
			return slot
		case slot.hash != hash:
		case l.names == nil:
			l.keys[i] = uint32(ref - 1)
			return nil
		default:
			if key, text := t.textAt(ref - 1); bytes.Equal(text, l.names.at(i)) {
				l.keys[i] = key
				return nil
			}
		}
	}
}

func (t *internTable) insertMissed(l *lookup, store func(i int) (entry, ref uint64)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	slots := *t.slots.Load()
	for 2*(len(t.entries)+len(l.missed)) > len(slots) {
		slots = t.grow(slots)
	}
	for _, i := range l.missed {
		if slot := t.probe(slots, l, i); slot != nil {
			entry, ref := store(i)
			slot.hash, l.keys[i] = l.hashes[i], uint32(len(t.entries))
			slot.ref.Store(ref)
			t.entries = append(t.entries, entry)
		}
	}
}

func (t *internTable) grow(old []internSlot) []internSlot {
	slots := hugemem.Make[internSlot](2 * len(old))
	for i := range old {
		if ref := old[i].ref.Load(); ref != 0 {
			at := home(slots, old[i].hash)
			for slots[at].ref.Load() != 0 {
				at = (at + 1) & (len(slots) - 1)
			}
			slots[at].hash = old[i].hash
			slots[at].ref.Store(ref)
		}
	}
	t.slots.Store(&slots)
	return slots
}

func (t *internTable) storeText(text []byte) (place uint64) {
	chunks, size := *t.chunks.Load(), textHeader+len(text)
	if len(chunks) == 0 || t.used+size > len(chunks[len(chunks)-1]) {
		longer := append(slices.Clip(chunks), hugemem.Make[byte](max(size, 4096<<min(len(chunks), 13))))
		t.chunks.Store(&longer)
		chunks, t.used = longer, 0
	}
	room := chunks[len(chunks)-1][t.used:]
	binary.LittleEndian.PutUint32(room, uint32(len(t.entries)))
	binary.LittleEndian.PutUint32(room[4:], uint32(len(text)))
	copy(room[textHeader:], text)
	place = uint64(len(chunks)-1)<<offsetBits | uint64(t.used)
	t.used += size
	return place
}

func (t *internTable) textAt(place uint64) (key uint32, text []byte) {
	stored := (*t.chunks.Load())[place>>offsetBits][uint32(place):]
	return binary.LittleEndian.Uint32(stored), stored[textHeader:][:binary.LittleEndian.Uint32(stored[4:])]
}

// discardSlots frees the hash table once every name has its key.
func (t *internTable) discardSlots() {
	hugemem.Discard(*t.slots.Swap(new(make([]internSlot, 64))))
}
