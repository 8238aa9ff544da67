package kernel

import (
	"math/bits"
	"slices"
)

// As in Translate, the assembly here does not check that the keys are within the set.

// Mark sets each key's bit, and counts the bits that were clear.
func Mark(keys []uint32, set []uint64) (fresh int) { return markWith(best(), keys, set) }

func markGo(keys []uint32, set []uint64) (fresh int) {
	for _, key := range keys {
		// Always storing would make each key wait for the one before.
		if word, bit := set[key/64], uint64(1)<<(key%64); word&bit == 0 {
			set[key/64] = word | bit
			fresh++
		}
	}
	return fresh
}

// A RankedWord is 32 bits of a set, and the number of its keys in earlier words.
type RankedWord struct{ Bits, Below uint32 }

// Rank replaces each key by the number of the set's keys below it.
func Rank(keys []uint32, set []RankedWord) { rankWith(best(), keys, set) }

func rankGo(keys []uint32, set []RankedWord) {
	// Fetching the words in a loop of their own lets many of them miss the cache at once.
	var fetched [256]RankedWord
	for some := range slices.Chunk(keys, len(fetched)) {
		for i, key := range some {
			fetched[uint8(i)] = set[key/32]
		}
		for i, key := range some {
			word := fetched[uint8(i)]
			some[i] = word.Below + uint32(bits.OnesCount32(word.Bits&(1<<(key%32)-1)))
		}
	}
}
