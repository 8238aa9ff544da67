package webgraph

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"
)

// The code words for 0 to 7, spelled out from the definitions of the codes.
func TestFirstCodeWords(t *testing.T) {
	for c, words := range map[code]string{
		gamma: "1 010 011 00100 00101 00110 00111 0001000",
		delta: "1 0100 0101 01100 01101 01110 01111 00100000",
		1:     "1 010 011 00100 00101 00110 00111 0001000",
		2:     "10 110 111 01000 01001 01010 01011 011000",
		3:     "100 1010 1011 1100 1101 1110 1111 0100000",
		4:     "1000 10010 10011 10100 10101 10110 10111 11000",
	} {
		r := newBitReader(bytes.NewReader(pack(words)))
		for want, word := range strings.Fields(words) {
			if got := r.number(c); got != int64(want) || r.err != nil {
				t.Errorf("code %d: %s reads as %d (%v), want %d", c, word, got, r.err, want)
			}
			if got := spell(c, int64(want)); got != word {
				t.Errorf("code %d: the test encoder spells %d as %s, want %s", c, want, got, word)
			}
		}
	}
}

func TestNumbersReadBackAcrossRefills(t *testing.T) {
	type item struct {
		code  code
		value int64
	}
	anyItem := rapid.Custom(func(t *rapid.T) item {
		c := rapid.SampledFrom([]code{unary, gamma, delta, 1, 2, 3, 7, 20, 31, 58, maxNumberBits}).Draw(t, "code")
		most := int64(1<<32 - 2)
		if c == unary {
			most = 300
		}
		return item{c, rapid.Int64Range(0, most).Draw(t, "value")}
	})
	rapid.Check(t, func(t *rapid.T) {
		items := rapid.SliceOf(anyItem).Draw(t, "items")
		var bits strings.Builder
		for _, it := range items {
			bits.WriteString(spell(it.code, it.value))
		}
		var source io.Reader = bytes.NewReader(pack(bits.String()))
		if rapid.Bool().Draw(t, "trickle") {
			source = iotest.OneByteReader(source)
		}
		r := newBitReader(source)
		for _, it := range items {
			if got := r.number(it.code); got != it.value || r.err != nil {
				t.Fatalf("read %d (%v), want %v", got, r.err, it)
			}
		}
		if r.position() != int64(bits.Len()) {
			t.Fatalf("at bit %d, want %d", r.position(), bits.Len())
		}
	})
}

func TestNumbersThatOverflowAreRefused(t *testing.T) {
	for _, c := range []code{gamma, delta, 3} {
		r := newBitReader(bytes.NewReader(pack(strings.Repeat("0", 63) + strings.Repeat("1", 300))))
		if r.number(c); !errors.Is(r.err, errTooLarge) {
			t.Errorf("code %d: got %v", c, r.err)
		}
	}
}
