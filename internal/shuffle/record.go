// Package shuffle sorts records that need not fit in memory.
//
// A [Sorter] cuts records into sorted runs. A [Run] is a row of blocks in a
// [Spool], which keeps them in memory or, compressed and checksummed, in a
// file. [Store.Merge] reads any range of keys from many runs as one stream.
// Keys compare as bytes, and equal keys keep the order in which they came.
package shuffle

import (
	"bytes"
	"encoding/binary"
)

// appendRecord puts a record into a block.
func appendRecord(block, key, value []byte) []byte {
	block = binary.AppendUvarint(block, uint64(len(key)))
	block = binary.AppendUvarint(block, uint64(len(value)))
	return append(append(block, key...), value...)
}

// cutRecord takes the first record off a block that has passed its checksum.
func cutRecord(block []byte) (key, value, rest []byte) {
	keyBytes, valueBytes, at := uint64(block[0]), uint64(block[1]), 2
	if keyBytes|valueBytes >= 0x80 {
		var n int
		keyBytes, at = binary.Uvarint(block)
		valueBytes, n = binary.Uvarint(block[at:])
		at += n
	}
	block = block[at:]
	return block[:keyBytes], block[keyBytes : keyBytes+valueBytes], block[keyBytes+valueBytes:]
}

// leadingWord orders keys as their first eight bytes do.
func leadingWord(key []byte) uint64 {
	if len(key) >= 8 {
		return binary.BigEndian.Uint64(key)
	}
	if cap(key) >= 8 {
		return binary.BigEndian.Uint64(key[:8]) &^ (^uint64(0) >> (8 * len(key)))
	}
	var padded [8]byte
	copy(padded[:], key)
	return binary.BigEndian.Uint64(padded[:])
}

// clipBytes is as much of a key as an index keeps.
const clipBytes = 128

func clip(key []byte) []byte { return key[:min(len(key), clipBytes)] }

// surelyBelow says whether a < b, given that either may have been clipped.
func surelyBelow(a, b []byte) bool { return bytes.Compare(clip(a), clip(b)) < 0 }

// surelyAtMost does the same for a <= b.
func surelyAtMost(a, b []byte) bool {
	return surelyBelow(a, b) || len(a) < clipBytes && bytes.Equal(a, b)
}
