package text

import (
	"encoding/binary"
	"iter"
	"math/bits"
)

func isSpace(c byte) bool { return c == ' ' || c-'\t' <= '\r'-'\t' }

// words differs from strings.FieldsSeq, which also splits at Unicode's spaces.
func words(line string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for start := 0; start < len(line); {
			end := wordEnd(line, start)
			if end > start && !yield(line[start:end]) {
				return
			}
			start = end + 1
		}
	}
}

// wordEnd looks at eight bytes at once, so that no branch depends on a short word's length.
func wordEnd(line string, at int) int {
	const ones = 0x0101010101010101
	for ; at+8 <= len(line); at += 8 {
		eight := binary.LittleEndian.Uint64([]byte(line[at : at+8]))
		if upToSpace := (eight - ones*(' '+1)) &^ eight & (ones << 7); upToSpace != 0 {
			at += bits.TrailingZeros64(upToSpace) / 8
			break
		}
	}
	for at < len(line) && !isSpace(line[at]) {
		at++
	}
	return at
}
