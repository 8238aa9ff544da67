package combine

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
)

// A hasher is apart from the generic table, in which its loads would not be inlined.
type hasher struct {
	salt [2]uint64
	seed maphash.Seed
}

func newHasher() hasher { return hasher{[2]uint64{rand.Uint64(), rand.Uint64()}, maphash.MakeSeed()} }

const shortKeyBytes = 16

// digest returns two words that tell short keys of one length apart, and their hash.
func (h *hasher) digest(key []byte) (a, b, hash uint64) {
	switch n := len(key); {
	case n > shortKeyBytes:
		a = maphash.Bytes(h.seed, key)
	case n >= 4:
		// Four loads that overlap cover any such length, with no branch on it.
		step := n >> 3 << 2
		a = uint64(binary.LittleEndian.Uint32(key))<<32 | uint64(binary.LittleEndian.Uint32(key[step:]))
		b = uint64(binary.LittleEndian.Uint32(key[n-4:]))<<32 | uint64(binary.LittleEndian.Uint32(key[n-4-step:]))
	case n > 0:
		a = uint64(key[0])<<16 | uint64(key[n>>1])<<8 | uint64(key[n-1])
	}
	return a, b, h.hash(a, b)
}

func (h *hasher) hash(a, b uint64) uint64 {
	high, low := bits.Mul64(a^h.salt[0], b^h.salt[1])
	high, low = bits.Mul64(high^low, 0x9e3779b97f4a7c15)
	return high ^ low
}
