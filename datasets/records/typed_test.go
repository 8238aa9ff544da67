package records

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/apache/arrow/go/v15/arrow"
	"github.com/apache/arrow/go/v15/arrow/array"
	"github.com/apache/arrow/go/v15/arrow/ipc"
	"github.com/apache/arrow/go/v15/arrow/memory"
	"github.com/parquet-go/parquet-go"
	"pgregory.net/rapid"

	"github.com/rondo/rondo/datasets/internal/rows/readtest"
)

type sparse struct {
	N    *int64
	Word *string `parquet:",dict"`
	Text *string
	X    *float32
	Flag *bool
}

func orNil[V any](present bool, value V) *V {
	if present {
		return &value
	}
	return nil
}

// sparseRows has nulls in runs of many lengths.
func sparseRows(n, run int) (rows []sparse) {
	for i := range n {
		has := func(column int) bool { return (i/run+column)%3 > 0 }
		rows = append(rows, sparse{
			orNil(has(0), int64(i-9)), orNil(has(1), strconv.Itoa(i%7)), orNil(has(2), strconv.Itoa(i)), orNil(has(0), float32(i)/8), orNil(has(1), i%5 < 2),
		})
	}
	return rows
}

func parquetOf[T any](t readtest.T, rows []T, options ...parquet.WriterOption) string {
	var file bytes.Buffer
	if err := parquet.Write(&file, rows, options...); err != nil {
		t.Fatalf("%v", err)
	}
	return file.String()
}

func TestParquetNullsAcrossPagesAndSplits(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		want := sparseRows(rapid.IntRange(1, 1500).Draw(t, "rows"), rapid.IntRange(1, 400).Draw(t, "run"))
		file := parquetOf(t, want, parquet.DataPageVersion(rapid.IntRange(1, 2).Draw(t, "version")),
			parquet.PageBufferSize(rapid.IntRange(64, 4000).Draw(t, "page")), parquet.MaxRowsPerRowGroup(rapid.Int64Range(50, 2000).Draw(t, "group")))
		table := Of[sparse](Options{}, save(t, dir, "f", file))
		table.cells.SplitRows = rapid.Int64Range(30, 700).Draw(t, "split")
		got := readAll(t.Context(), table)
		got.has(t, want...)
		cut := got.splits > 1 || int64(len(want)) < 4*table.cells.SplitRows
		if !cut || got.rows[len(want)-1] != int64(len(want)) || !slices.IsSorted(got.rows) || got.advanced != int64(len(file)) {
			t.Fatalf("%d splits, %d of %d bytes, rows %v", got.splits, got.advanced, len(file), got.rows)
		}
	})
}

func TestParquetConversions(t *testing.T) {
	type stored struct {
		Digits string
		Price  int64 `parquet:",decimal(2:12)"`
		Whole  float64
		Flag   bool
		Day    int32 `parquet:",date"`
		Note   *string
	}
	file := parquetOf(t, []stored{{"12", -5, 3, true, 1, new("x")}, {"13", 100000, 3.5, false, 1, nil}})
	type wanted struct {
		Digits  uint8
		Price   float64
		Spelled string `column:"price"`
		Flag    string `column:"4"`
	}
	read[wanted](t, Options{}, file).has(t, wanted{12, -0.05, "-0.05", "true"}, wanted{13, 1000, "1000.00", "false"})
	read[struct{ Whole int }](t, Options{}, file).skips(t, 1, `2: column 3 ("Whole"): "3.5"`, "Parquet")
	read[struct{ Price int }](t, Options{}, file).skips(t, 1, `1: column 2 ("Price"): "-0.05"`)
	read[struct{ Note string }](t, Options{}, file).skips(t, 1, "2: column 6", "make the field Note a pointer")
	read[struct{ Day int }](t, Options{}, file).fails(t, "f.csv", "dates or times")
	read[struct{ Flag int }](t, Options{}, file).fails(t, "booleans")
	read[city](t, Options{}, file).fails(t, `("Digits", "Price",`, `no column "City"`)
	read[wanted](t, Options{}, file[:len(file)-1]).fails(t, "cut short")
}

func arrowStream(t testing.TB) string {
	schema := arrow.NewSchema([]arrow.Field{
		{Name: "n", Type: arrow.PrimitiveTypes.Int16, Nullable: true},
		{Name: "word", Type: &arrow.DictionaryType{IndexType: arrow.PrimitiveTypes.Int8, ValueType: arrow.BinaryTypes.String}, Nullable: true},
		{Name: "text", Type: arrow.Null, Nullable: true},
		{Name: "x", Type: arrow.PrimitiveTypes.Float64, Nullable: true},
		{Name: "flag", Type: arrow.FixedWidthTypes.Boolean, Nullable: true},
	}, nil)
	var stream bytes.Buffer
	w := ipc.NewWriter(&stream, ipc.WithSchema(schema))
	for _, batch := range []string{`[{"n": -1, "flag": true}, {"word": "a", "x": 0.5, "flag": false}]`, `[{"word": "b"}, {"n": 4, "word": "c", "flag": true}]`} {
		record, _, err := array.RecordFromJSON(memory.DefaultAllocator, schema, strings.NewReader(batch))
		if err == nil {
			err = w.Write(record)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return stream.String()
}

func TestArrowNulls(t *testing.T) {
	stream := arrowStream(t)
	read[sparse](t, Options{}, stream).has(t,
		sparse{N: new(int64(-1)), Flag: new(true)}, sparse{Word: new("a"), X: new(float32(0.5)), Flag: new(false)},
		sparse{Word: new("b")}, sparse{N: new(int64(4)), Word: new("c"), Flag: new(true)})
	read[struct{ Flag bool }](t, Options{}, stream).skips(t, 3, "3: column 5", "Arrow")
	read[sparse](t, Options{}, stream[:len(stream)-8]).fails(t, "cut short")
}

// FuzzTyped wants no panic, and the rows that are read to be numbered in order.
func FuzzTyped(f *testing.F) {
	f.Add(arrowStream(f))
	f.Add(parquetOf(f, sparseRows(20, 2)))
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, file string) {
		got := readAll(t.Context(), Of[sparse](Options{}, save(t, dir, "f.arrow", file)))
		if n := len(got.rows); n > 0 && got.rows[n-1] > int64(n+len(got.bad)) || !slices.IsSorted(got.rows) {
			t.Fatalf("rows %v, and %d bad", got.rows, len(got.bad))
		}
	})
}
