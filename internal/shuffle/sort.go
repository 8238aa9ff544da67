package shuffle

import "math/bits"

// A word holds this many bytes of a key, and then their count, or one more if
// the key goes on. So words order keys, and equal ones say whether to look further.
const wordKeyBytes = 7

func wordOf(key []byte) uint64 {
	return leadingWord(key)&^0xff | uint64(min(len(key), wordKeyBytes+1))
}

// sortEntries is stable. The keys agree in their first depth bytes, and the
// words hold what follows. Spare is as long as entries.
func sortEntries(buffer []byte, entries, spare []entry, depth uint32) {
	for len(entries) > 1 {
		sortWords(entries, spare)
		depth += wordKeyBytes
		// The largest tie waits for the loop, which keeps the stack shallow.
		var largest []entry
		for len(entries) > 0 {
			n := 1
			for n < len(entries) && entries[n].word == entries[0].word {
				n++
			}
			tie := entries[:n]
			if entries = entries[n:]; n == 1 || uint8(tie[0].word) <= wordKeyBytes {
				continue
			}
			for i := range tie {
				e := &tie[i]
				e.word = wordOf(buffer[e.at+depth : e.at+e.keyBytes])
			}
			if len(tie) > len(largest) {
				tie, largest = largest, tie
			}
			sortEntries(buffer, tie, spare, depth)
		}
		entries = largest
	}
}

// sortWords is a stable radix sort, from the highest bits that differ.
func sortWords(entries, spare []entry) {
	const fewEntries = 32
	if len(entries) <= fewEntries {
		insertWords(entries)
		return
	}
	var differing uint64
	for _, e := range entries {
		differing |= e.word ^ entries[0].word
	}
	if differing == 0 {
		return
	}
	shift := uint(max(0, bits.Len64(differing)-8)) % 64
	var ends [256]uint32
	for _, e := range entries {
		ends[uint8(e.word>>shift)]++
	}
	var start uint32
	for digit, count := range &ends {
		ends[digit], start = start, start+count
	}
	for _, e := range entries {
		end := &ends[uint8(e.word>>shift)]
		spare[*end] = e
		*end++
	}
	copy(entries, spare)
	start = 0
	for _, end := range &ends {
		if end-start > 1 {
			sortWords(entries[start:end], spare)
		}
		start = end
	}
}

func insertWords(entries []entry) {
	for i := 1; i < len(entries); i++ {
		e, at := entries[i], i
		for ; at > 0 && entries[at-1].word > e.word; at-- {
			entries[at] = entries[at-1]
		}
		entries[at] = e
	}
}
