package kernel

import (
	"math/bits"
	"sync/atomic"
)

// These read tables that may be far larger than the cache, at many places at once.

// Translate replaces each key by its element of table. The assembly does not
// check that the keys are below len(table): whoever makes them must.
func Translate(keys, table []uint32) { translateWith(best(), keys, table) }

func translateGo(keys, table []uint32) {
	for i, key := range keys {
		keys[i] = table[key]
	}
}

// Count adds 1 to each key's count. As in Translate, the assembly does not check the keys.
func Count(keys, counts []uint32) { countWith(best(), keys, counts) }

func countGo(keys, counts []uint32) {
	for _, key := range keys {
		counts[key]++
	}
}

// A Slot is an entry of a hash table. It is filled once, the Hash and then the
// Ref, and may be read meanwhile.
type Slot struct{ Hash, Ref atomic.Uint64 }

// LineSlots is the number of slots in a cache line.
const LineSlots = 4

// Home returns the slot, at the start of a line, where a search for a hash
// begins. The slots are a power of two, and at least two lines. It goes by the
// top bits, so that growing a table writes in order.
func Home(slots []Slot, hash uint64) int { return int(hash>>lineShift(slots)) * LineSlots }

func lineShift(slots []Slot) uint {
	return uint(bits.LeadingZeros64(uint64(len(slots)/LineSlots-1))) % 64
}

// Find sets each ref to that of the first slot with the hash in its home line,
// or to 0. Empty slots have the hash 0, so the answer for that one is unreliable.
func Find(refs, hashes []uint64, slots []Slot) { findWith(best(), refs[:len(hashes)], hashes, slots) }

func findGo(refs, hashes []uint64, slots []Slot) {
	for i, hash := range hashes {
		line, ref := (*[LineSlots]Slot)(slots[Home(slots, hash):]), uint64(0)
		for slot := LineSlots - 1; slot >= 0; slot-- {
			// Loading both first leaves no branch to mispredict.
			if its, itsRef := line[slot].Hash.Load(), line[slot].Ref.Load(); its == hash {
				ref = itsRef
			}
		}
		refs[i] = ref
	}
}
