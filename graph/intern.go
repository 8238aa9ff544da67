package graph

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/rondo/rondo/internal/hugemem"
	"github.com/rondo/rondo/internal/kernel"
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
	// These may be read without the lock. slotBytes includes a growth that is near.
	count, slotBytes, textBytes atomic.Int64

	mu      sync.Mutex
	entries []uint64 // by key: the id, or the place of the text
	used    int      // bytes of the last chunk
}

// An internSlot's Ref is 0 while it is empty. Otherwise it is one more than an
// id's key or a text's place, and is stored after all that it refers to.
type internSlot = kernel.Slot

// A lookup is one goroutine's room for finding many names at once.
type lookup struct {
	hashes, refs []uint64
	keys         []uint32
	missed       []int
	names        *nameList // nil for ids
}

const (
	offsetBits = 32 // a text's place is its chunk, then its offset
	textHeader = 8
)

func (t *internTable) init() {
	*t = internTable{}
	slots := make([]internSlot, 64)
	t.slots.Store(&slots)
	t.chunks.Store(new([][]byte))
	t.salt, t.seed = rand.Uint64(), maphash.MakeSeed()
}

func (t *internTable) internIDs(l *lookup, ids []int64) []uint32 {
	l.hashes, l.names = slices.Grow(l.hashes[:0], len(ids))[:len(ids)], nil
	hashes, salt := l.hashes[:len(ids)], t.salt
	for i, id := range ids {
		// Each step can be undone, so equal hashes mean equal ids.
		hash := (uint64(id) ^ salt) * 0x9e3779b97f4a7c15
		hashes[i] = (hash ^ hash>>32) * 0xd6e8feb86659fd93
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
	n, slots := len(l.hashes), *t.slots.Load()
	l.keys, l.refs, l.missed = slices.Grow(l.keys[:0], n)[:n], slices.Grow(l.refs[:0], n)[:n], l.missed[:0]
	kernel.Find(l.refs, l.hashes, slots)
	if l.names == nil {
		keys, hashes := l.keys[:len(l.refs)], l.hashes[:len(l.refs)]
		for i, ref := range l.refs {
			if keys[i] = uint32(ref - 1); ref == 0 || hashes[i] == 0 {
				l.missed = append(l.missed, i)
			}
		}
	} else {
		t.confirmTexts(l)
	}
	l.missed = slices.DeleteFunc(l.missed, func(i int) bool { return t.probe(slots, l, i) == nil })
	if len(l.missed) > 0 {
		t.insertMissed(l, store)
	}
	return l.keys
}

// confirmTexts compares each name with the text that has its hash.
func (t *internTable) confirmTexts(l *lookup) {
	// With no branch on what the keys are, the processor waits for many texts at once.
	for i, ref := range l.refs {
		if ref != 0 {
			l.keys[i] = binary.LittleEndian.Uint32(t.stored(ref - 1))
		}
	}
	for i, ref := range l.refs {
		if ref == 0 || !bytes.Equal(t.textAt(ref-1), l.names.at(i)) {
			l.missed = append(l.missed, i)
		}
	}
}

// probe sets the key of name i, or returns the empty slot where it belongs.
func (t *internTable) probe(slots []internSlot, l *lookup, i int) *internSlot {
	hash := l.hashes[i]
	for at := kernel.Home(slots, hash); ; at = (at + 1) & (len(slots) - 1) {
		slot := &slots[at]
		ref := slot.Ref.Load()
		switch {
		case ref == 0:
			return slot
		case slot.Hash.Load() != hash:
		case l.names == nil:
			l.keys[i] = uint32(ref - 1)
			return nil
		case bytes.Equal(t.textAt(ref-1), l.names.at(i)):
			l.keys[i] = binary.LittleEndian.Uint32(t.stored(ref - 1))
			return nil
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
			l.keys[i] = uint32(len(t.entries))
			slot.Hash.Store(l.hashes[i])
			slot.Ref.Store(ref)
			t.entries = append(t.entries, entry)
		}
	}
	const bytesEach = 20 // a slot, and half an entry
	size := len(slots)
	if soon := len(t.entries) + len(t.entries)/8; 2*soon > size {
		size += grownSlots(size)
	}
	t.count.Store(int64(len(t.entries)))
	t.slotBytes.Store(bytesEach * int64(size))
}

// grownSlots takes long strides while they are cheap, since the other threads wait meanwhile.
func grownSlots(size int) int {
	const cheapSlots = 1 << 22
	if size <= cheapSlots {
		return 4 * size
	}
	return 2 * size
}

func (t *internTable) grow(old []internSlot) []internSlot {
	size := grownSlots(len(old))
	// No one else sees the new slots yet, so they can be filled with plain stores.
	fresh := hugemem.Make[struct{ hash, ref uint64 }](size)
	slots := unsafe.Slice((*internSlot)(unsafe.Pointer(&fresh[0])), size)
	for i := range old {
		if hash, ref := old[i].Hash.Load(), old[i].Ref.Load(); ref != 0 {
			at := kernel.Home(slots, hash)
			for fresh[at].ref != 0 {
				at = (at + 1) & (size - 1)
			}
			fresh[at].hash, fresh[at].ref = hash, ref
		}
	}
	t.slots.Store(&slots)
	entries := hugemem.Make[uint64](size / 2)[:len(t.entries)]
	copy(entries, t.entries)
	hugemem.Discard(t.entries)
	t.entries = entries
	return slots
}

func (t *internTable) storeText(text []byte) (place uint64) {
	chunks, size := *t.chunks.Load(), textHeader+len(text)
	if len(chunks) == 0 || t.used+size > len(chunks[len(chunks)-1]) {
		longer := append(slices.Clip(chunks), hugemem.Make[byte](max(size, 4096<<min(len(chunks), 13))))
		t.chunks.Store(&longer)
		t.textBytes.Add(int64(len(longer[len(chunks)])))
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

// stored returns the bytes from a text's header on.
func (t *internTable) stored(place uint64) []byte {
	return (*t.chunks.Load())[place>>offsetBits][uint32(place):]
}

func (t *internTable) textAt(place uint64) []byte {
	stored := t.stored(place)
	return stored[textHeader:][:binary.LittleEndian.Uint32(stored[4:])]
}

// discardSlots frees the hash table once every name has its key.
func (t *internTable) discardSlots() {
	hugemem.Discard(*t.slots.Swap(new(make([]internSlot, 64))))
}
