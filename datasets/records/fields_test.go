package records

import (
	"math"
	"strconv"
	"strings"
	"testing"
	"time"
)

type cell[V any] struct{ V V }

func readCell[V any](t *testing.T, text string) result[cell[V]] {
	t.Helper()
	return read[cell[V]](t, Options{}, "v,other\n"+text+",x\n")
}

func TestCells(t *testing.T) {
	for text, want := range map[string]int8{"7": 7, "+007": 7, "-128": -128, "70.0": 70, `"7,00"`: 7, "0.0": 0} {
		readCell[int8](t, text).has(t, cell[int8]{want})
	}
	for _, text := range []string{"128", "-129", "7.000", "7.5", "1e2", "+-7", "0x7", "-", ".0"} {
		readCell[int8](t, text).skips(t, 0, text)
	}
	for text, want := range map[string]bool{"TRUE": true, "f": false, "1": true, "No": false} {
		readCell[bool](t, text).has(t, cell[bool]{want})
	}
	readCell[bool](t, "2").skips(t, 0, "not true or false")
	readCell[uint64](t, "18446744073709551615").has(t, cell[uint64]{math.MaxUint64})
	readCell[uint16](t, "65536").skips(t, 0, "uint16")
	readCell[uint](t, "-1").skips(t, 0, "does not fit")
	readCell[float32](t, "1e39").skips(t, 0, "float32")
	readCell[float32](t, "-Inf").has(t, cell[float32]{float32(math.Inf(-1))})
	readCell[*int](t, "NA").has(t, cell[*int]{})
	readCell[*string](t, "NA").has(t, cell[*string]{new("NA")})
	readCell[string](t, "").has(t, cell[string]{})
	readCell[*time.Month](t, "3").has(t, cell[*time.Month]{new(time.March)})
}

func TestEmbeddedAndIgnoredFields(t *testing.T) {
	type order struct {
		UnitPrice int32
		city
		Year   uint8     `column:"#2024"`
		Seen   time.Time `column:"-"`
		hidden int
	}
	read[order](t, Options{}, "hidden,2024,city,unit_price\n1,2,Nice,3\n").has(t, order{UnitPrice: 3, city: city{"Nice"}, Year: 2, hidden: 0})
}

func TestTypesThatCannotBeRows(t *testing.T) {
	read[int](t, Options{}, clean).fails(t, "struct")
	read[struct{ city string }](t, Options{}, clean).fails(t, "no exported field")
	read[cell[time.Time]](t, Options{}, clean).fails(t, "the field V is a time.Time")
	read[struct{ time.Time }](t, Options{}, clean).fails(t, "the field Time")
	read[cell[**int]](t, Options{}, clean).fails(t, "**int")
	read[struct {
		V int `column:"0"`
	}](t, Options{}, clean).fails(t, "counted from 1")
}

func TestRecordsOutliveTheirBlocks(t *testing.T) {
	type kept struct {
		A string
		B []byte
		C *int
	}
	var text strings.Builder
	var want []kept
	for i := range 200_000 {
		n := strconv.Itoa(i)
		text.WriteString(n + `,"""` + n + `",` + n + "\n")
		want = append(want, kept{n, []byte(`"` + n), new(i)})
	}
	read[kept](t, Options{}, "a,b,c\n"+text.String()).has(t, want...)
}

func TestNumbersTakeNoAllocations(t *testing.T) {
	type point struct {
		N int
		X float64
	}
	splits, err := Of[point](Options{}, save(t, t.TempDir(), "f.csv", "n,x\n"+strings.Repeat("12,0.5\n", 200_000))).Splits(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	allocations := testing.AllocsPerRun(1, func() {
		err = splits[0].Read(t.Context(), nil, func(_ Place, _ point, bad error) error { return bad })
	})
	if err != nil || allocations > 20_000 {
		t.Fatalf("%v allocations, error %v", allocations, err)
	}
}
