package codec

import (
	"bytes"
	"cmp"
	"math"
	"net/netip"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func mustCodec[T any](t *testing.T) *Codec[T] {
	c, err := For[T]()
	if err != nil {
		t.Fatal(err)
	}
	return &c
}

// checkOrder also decodes over an earlier value, as a reader does.
func checkOrder[T any](t *testing.T, values *rapid.Generator[T], compare func(a, b T) int) {
	c := mustCodec[T](t)
	rapid.Check(t, func(t *rapid.T) {
		a, b := values.Draw(t, "a"), values.Draw(t, "b")
		bytesA, bytesB := c.Append(nil, &a), c.Append(nil, &b)
		if got, want := bytes.Compare(bytesA, bytesB), compare(a, b); got != want {
			t.Fatalf("%x and %x compare as %d, want %d", bytesA, bytesB, got, want)
		}
		if c.Size >= 0 && len(bytesA) != c.Size || c.Text && !bytes.Equal(c.Bytes(&a), bytesA) {
			t.Fatalf("%x does not fit %+v", bytesA, c)
		}
		var decoded T
		c.Decode(bytesA, &decoded)
		earlier := decoded
		c.Decode(bytesB, &decoded)
		clear(bytesA)
		clear(bytesB)
		if compare(earlier, a) != 0 || compare(decoded, b) != 0 {
			t.Fatalf("got back %v and %v", earlier, decoded)
		}
	})
}

func compareFloats[F float32 | float64](a, b F) int {
	return cmp.Or(cmp.Compare(a, b), cmp.Compare(math.Copysign(1, float64(a)), math.Copysign(1, float64(b))))
}

func TestNumbersSortByValue(t *testing.T) {
	checkOrder(t, rapid.Int8(), cmp.Compare)
	checkOrder(t, rapid.Int16(), cmp.Compare)
	checkOrder(t, rapid.Int32(), cmp.Compare)
	checkOrder(t, rapid.Int(), cmp.Compare)
	checkOrder(t, rapid.Uint8(), cmp.Compare)
	checkOrder(t, rapid.Uint64(), cmp.Compare)
	checkOrder(t, rapid.Float32(), compareFloats)
	checkOrder(t, rapid.Float64Range(math.Inf(-1), math.Inf(1)), compareFloats)
}

func TestCompoundsSortPartByPart(t *testing.T) {
	text := rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]byte{0, 1, 2, 0xff}), 0, 3), func(b []byte) string { return string(b) })
	checkOrder(t, text, strings.Compare)
	checkOrder(t, rapid.SliceOf(rapid.Byte()), bytes.Compare)
	checkOrder(t, rapid.SliceOfN(text, 0, 9), slices.Compare)
	checkOrder(t, rapid.Make[[2]int16](), func(a, b [2]int16) int { return slices.Compare(a[:], b[:]) })

	type tuple struct {
		first   string
		numbers []int8
		last    string
	}
	tuples := rapid.Custom(func(t *rapid.T) tuple {
		return tuple{text.Draw(t, ""), rapid.SliceOfN(rapid.Int8Range(-1, 1), 0, 2).Draw(t, ""), text.Draw(t, "")}
	})
	checkOrder(t, tuples, func(a, b tuple) int {
		return cmp.Or(cmp.Compare(a.first, b.first), slices.Compare(a.numbers, b.numbers), cmp.Compare(a.last, b.last))
	})
}

func TestMapsAndTypesThatMarshalThemselves(t *testing.T) {
	type visit struct {
		time.Time
		From   netip.Addr
		Counts map[string][]bool
	}
	c := mustCodec[[]visit](t)
	counts := map[string][]bool{"": nil, "a": {true}, "b": {false, true}, "c\x00": {false}}
	want := []visit{{time.Unix(1e9, 5).UTC(), netip.MustParseAddr("10.0.0.1"), counts}, {Counts: map[string][]bool{}}}
	encoded := c.Append(nil, &want)
	var got []visit
	if c.Decode(encoded, &got); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	for range 20 {
		if !bytes.Equal(c.Append(nil, &got), encoded) {
			t.Fatal("equal maps gave other bytes")
		}
	}
}

func TestFloatsAreFoundInsideOtherTypes(t *testing.T) {
	if !mustCodec[struct{ a [2]float32 }](t).Floats || mustCodec[struct{ a [2]int }](t).Floats {
		t.Error("Floats is wrong")
	}
}

func TestOtherTypesAreRefused(t *testing.T) {
	type tree struct{ Left, Right []tree }
	_, pointer := For[struct{ next *int }]()
	_, anything := For[map[string]any]()
	_, endless := For[tree]()
	for want, err := range map[string]error{"field next of": pointer, "interface {} cannot be shuffled": anything, "holds itself": endless} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
