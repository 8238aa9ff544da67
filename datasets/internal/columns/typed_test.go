package columns

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// tableOf takes names, each with :time, :float, :text or :cents unless it holds integers.
func tableOf(spec string) (table []Column) {
	types := map[string]Type{
		"": {Class: Signed, Width: 8}, "time": {Holds: "times"}, "float": {Class: Float, Width: 8},
		"text": {Class: Bytes}, "cents": {Class: Decimal, Width: 8, Scale: 2},
	}
	for column := range strings.FieldsSeq(spec) {
		name, kind, _ := strings.Cut(column, ":")
		table = append(table, Column{name, types[kind]})
	}
	return table
}

func TestChoiceAmongTypedColumns(t *testing.T) {
	const unclear = "does not say which column"
	for _, c := range []struct {
		table string
		o     Options
		want  string // the columns, or part of the error
	}{
		{"a b c", Options{}, "[0 1]"},
		{"n To_ID:text from_id:text", Options{}, "[2 1]"},
		{"src:float dst:float", Options{}, "[0 1]"},
		{"a b c", Options{Source: "C", Target: "1", Weight: "b"}, "[2 0 1]"},
		{"a b c", Options{Target: "c"}, "[0 2]"},
		{"a b", Options{Source: "b"}, "[1 0]"},
		{"w a b", Options{Weight: "w"}, "[1 2 0]"},
		{"weight a b", Options{}, "[1 2]"},
		{"t:time a b w:float", Options{}, "[1 2]"},
		{"__index_level_0__ a b", Options{}, "[1 2]"},
		{"id parent", Options{}, "[0 1]"},
		{"id parent depth", Options{Source: "id"}, "[0 1]"},
		{"id a b", Options{}, unclear},
		{"t:time a b c", Options{}, unclear},
		{"a:float b count", Options{}, unclear},
		{"a t:time", Options{}, unclear},
		{"source src", Options{}, unclear},
		{"", Options{}, unclear},
		{"from:time to:time a b", Options{}, `"from" holds times`},
		{"src dst:cents", Options{}, `"dst" holds fractions`},
		{"a b w:text", Options{Weight: "w"}, `"w" holds text`},
		{"src dst", Options{Weight: "dst"}, "serve twice"},
		{"a b", Options{Weight: "3"}, `the table ("a", "b") has no column 3`},
		{"a b", Options{Target: "z"}, `has no column "z"`},
	} {
		layout, err := ofTyped("", tableOf(c.table), c.o)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(layout.Columns)
		}
		if !strings.Contains(got, c.want) || err != nil && !strings.Contains(got, " --") {
			t.Errorf("%s with %+v: got %s, want %s and any error to name a flag", c.table, c.o, got, c.want)
		}
	}
}

func TestDecimalsAgreeWithExactArithmetic(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		digits := rapid.SliceOfN(rapid.Byte(), 0, 15).Draw(t, "digits")
		n := new(big.Int).SetBytes(digits)
		if rapid.Bool().Draw(t, "negative") {
			n.Neg(n)
		}
		decimal := Type{Class: Decimal, Scale: rapid.IntRange(0, 38).Draw(t, "scale"), BigEndian: rapid.Bool().Draw(t, "big")}
		cell := new(big.Int).Mod(n, new(big.Int).Lsh(big.NewInt(1), 128)).FillBytes(make([]byte, 16))
		if !decimal.BigEndian {
			slices.Reverse(cell)
		}
		want, _ := new(big.Rat).SetFrac(n, new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(decimal.Scale)), nil)).Float64()
		if name, _ := decimal.name(nil, cell); decimal.Number(cell) != want || string(name) != n.String() {
			t.Fatalf("%v gave %v and %s, want %v", n, decimal.Number(cell), name, want)
		}
	})
}

func TestHalfFloats(t *testing.T) {
	for bits, want := range map[uint16]float64{0: 0, 1: 0x1p-24, 0x3c00: 1, 0xc000: -2, 0x7bff: 65504, 0x7c00: math.Inf(1)} {
		if got := float(binary.LittleEndian.AppendUint16(nil, bits)); got != want {
			t.Errorf("%#x gave %v, want %v", bits, got, want)
		}
	}
}
