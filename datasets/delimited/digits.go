package delimited

import (
	"encoding/binary"
	"math"

	"github.com/rondo/rondo/datasets/internal/rows"
)

// window is 64 bytes of text to look at, and room to load past them. Offsets
// into it are masked so that the compiler needs no bounds checks.
type window [80]byte

// nonDigits has bit i set if byte i is not a digit. The bit after a byte that
// is not ASCII may be set too.
func (w *window) nonDigits() uint64 {
	return w.nonDigitsAt(0) | w.nonDigitsAt(8)<<8 | w.nonDigitsAt(16)<<16 | w.nonDigitsAt(24)<<24 |
		w.nonDigitsAt(32)<<32 | w.nonDigitsAt(40)<<40 | w.nonDigitsAt(48)<<48 | w.nonDigitsAt(56)<<56
}

// nonDigitsAt does eight bytes at once. Adding 0x76 sets the top bit of a byte
// above 9, and the product gathers the top bits.
func (w *window) nonDigitsAt(at uint) uint64 {
	word := w.load(at) ^ 0x3030303030303030
	return ((word + 0x7676767676767676) | word) & 0x8080808080808080 * 0x0002040810204081 >> 56
}

func (w *window) load(at uint) uint64 { return binary.LittleEndian.Uint64(w[at&63:][:8]) }

// short returns the value of one to eight digits. It shifts out the bytes after
// them, then joins them in twos, in fours, and all together.
func (w *window) short(at, digits uint) int64 {
	word := w.load(at) & 0x0f0f0f0f0f0f0f0f * shiftAndPair[digits&63] >> 8 & 0x00ff00ff00ff00ff
	word = word * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return int64(word * (10000<<32 + 1) >> 32)
}

// id returns the value of a run of digits, or -1 if it is empty, too long or
// has a leading zero.
func (w *window) id(at, digits uint) int64 {
	if digits == 0 || digits > rows.MaxIDDigits {
		return -1
	}
	lead := (digits-1)%8 + 1
	id := w.short(at, lead)
	for i := lead; i < digits; i += 8 {
		id = id*1e8 + w.short(at+i, 8)
	}
	if id < lowest[digits] {
		return -1
	}
	return id
}

// shiftAndPair[n] is (10<<8 + 1) << (64 - 8n), cut to 64 bits.
var shiftAndPair = [64]uint64{
	0, 0x01 << 56, 0x0a01 << 48, 0x0a01 << 40, 0x0a01 << 32, 0x0a01 << 24, 0x0a01 << 16, 0x0a01 << 8, 0x0a01,
}

// lowest[n] is the least id of n digits, so that one comparison refuses both a
// leading zero and an empty field.
var lowest = [64]int64{
	math.MaxInt64, 0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17,
}
