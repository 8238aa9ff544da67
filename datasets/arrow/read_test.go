package arrow_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	apache "github.com/apache/arrow/go/v15/arrow"
	"github.com/apache/arrow/go/v15/arrow/array"
	"github.com/apache/arrow/go/v15/arrow/ipc"
	"github.com/apache/arrow/go/v15/arrow/memory"

	"github.com/rondo/rondo/datasets/arrow"
	"github.com/rondo/rondo/datasets/delimited"
	"github.com/rondo/rondo/datasets/internal/rows/readtest"
	"github.com/rondo/rondo/graph"
)

var (
	integers = apache.PrimitiveTypes.Int64
	texts    = apache.BinaryTypes.String
	indexed  = &apache.DictionaryType{IndexType: apache.PrimitiveTypes.Int8, ValueType: texts}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func column(t apache.DataType, json string) apache.Array {
	a, _, err := array.FromJSON(memory.DefaultAllocator, t, strings.NewReader(json), array.WithUseNumber())
	return must(a, err)
}

// recordOf takes the names of the columns, parted by spaces.
func recordOf(names string, columns ...apache.Array) apache.Record {
	var fields []apache.Field
	for i, name := range strings.Fields(names) {
		fields = append(fields, apache.Field{Name: name, Type: columns[i].DataType(), Nullable: true})
	}
	return array.NewRecord(apache.NewSchema(fields, nil), columns, -1)
}

func writeAll(w interface {
	Write(apache.Record) error
	Close() error
}, records []apache.Record,
) {
	for _, record := range records {
		must(0, w.Write(record))
	}
	must(0, w.Close())
}

func stream(records []apache.Record, options ...ipc.Option) []byte {
	var data bytes.Buffer
	writeAll(ipc.NewWriter(&data, append(options, ipc.WithSchema(records[0].Schema()))...), records)
	return data.Bytes()
}

func file(t testing.TB, records []apache.Record, options ...ipc.Option) []byte {
	f := must(os.CreateTemp(t.TempDir(), ""))
	defer f.Close()
	writeAll(must(ipc.NewFileWriter(f, append(options, ipc.WithSchema(records[0].Schema()))...)), records)
	return must(os.ReadFile(f.Name()))
}

func read(t *testing.T, r io.Reader, o arrow.Options) readtest.Result {
	t.Helper()
	return readtest.Load(t, graph.Rules{}, func(b *graph.Builder) (delimited.Summary, error) {
		sum, err := arrow.ReadEdges(t.Context(), b, "f", r, o)
		return delimited.Summary{Edges: sum.Edges, Guessed: sum.Guessed}, err
	})
}

func add(t *testing.T, records []apache.Record, o arrow.Options) readtest.Result {
	t.Helper()
	return readtest.Load(t, graph.Rules{}, func(b *graph.Builder) (_ delimited.Summary, err error) {
		for i := 0; i < len(records) && err == nil; i++ {
			err = arrow.AddRecord(b, records[i], o)
		}
		return delimited.Summary{}, err
	})
}

// everyWay reads records as they are, and from streams and files.
func everyWay(t *testing.T, o arrow.Options, records ...apache.Record) []readtest.Result {
	t.Helper()
	behindOtherBytes := bytes.NewReader(append([]byte("junk"), file(t, records, ipc.WithLZ4())...))
	must(behindOtherBytes.Seek(4, io.SeekStart))
	return []readtest.Result{
		read(t, bytes.NewReader(stream(records)), o),
		read(t, bytes.NewReader(stream(records, ipc.WithZstd(), ipc.WithMinSpaceSavings(0.1))), o),
		read(t, bytes.NewBuffer(file(t, records)), o), // cannot seek
		read(t, behindOtherBytes, o),
		add(t, records, o),
	}
}

func ExampleAddRecord() {
	record := recordOf("from to", column(texts, `["a", "b"]`), column(texts, `["b", "c"]`))

	b := graph.NewBuilder(graph.Rules{})
	if err := arrow.AddRecord(b, record, arrow.Options{}); err != nil {
		panic(err)
	}
	g, err := b.Build(context.Background())
	fmt.Println(g.Nodes(), g.Edges(), err)
	// Output: 3 2 <nil>
}

func TestEachTypeOfEnd(t *testing.T) {
	const long = "a name of more than twelve bytes"
	numbers, binary := apache.PrimitiveTypes, apache.BinaryTypes
	for _, c := range []struct {
		of          apache.DataType
		json, names string
	}{
		{numbers.Int8, `[-128, 127]`, "-128|127"},
		{numbers.Int16, `[-32768, 7]`, "-32768|7"},
		{numbers.Int32, `[-2147483648, 7]`, "-2147483648|7"},
		{numbers.Int64, `[-9223372036854775808, 7]`, "-9223372036854775808|7"},
		{numbers.Uint8, `[255, 0]`, "255|0"},
		{numbers.Uint16, `[65535, 0]`, "65535|0"},
		{numbers.Uint32, `[4294967295, 0]`, "4294967295|0"},
		{numbers.Uint64, `[18446744073709551615, 1]`, "18446744073709551615|1"},
		{numbers.Float64, `[1e15, -3]`, "1000000000000000|-3"},
		{&apache.Decimal128Type{Precision: 38}, `["-100000000000000000000", "5"]`, "-100000000000000000000|5"},
		{binary.String, `["007", "é"]`, "007|é"},
		{binary.LargeString, `["a", "bc"]`, "a|bc"},
		{binary.StringView, `["twelve bytes", "` + long + `"]`, "twelve bytes|" + long},
		{binary.Binary, `["/w==", "YWI="]`, "\xff|ab"},
		{&apache.FixedSizeBinaryType{ByteWidth: 2}, `["YWI=", "Y2Q="]`, "ab|cd"},
		{indexed, `["x", "y"]`, "x|y"},
		{binary.String, `["7", "0"]`, "7|0"},
		{&apache.DictionaryType{IndexType: numbers.Uint16, ValueType: numbers.Int32}, `[-4, 9]`, "-4|9"},
	} {
		t.Run(c.of.String(), func(t *testing.T) {
			first, second, _ := strings.Cut(c.names, "|")
			record := recordOf("dst src", column(integers, `[1, 2]`), column(c.of, c.json))
			for _, got := range everyWay(t, arrow.Options{}, record, record) {
				got.Has(t, first+">1", second+">2", first+">1", second+">2")
			}
			add(t, []apache.Record{record.NewSlice(1, 2), record.NewSlice(0, 0)}, arrow.Options{}).Has(t, second+">2")
		})
	}
}

func TestWeightsAndOtherColumns(t *testing.T) {
	field := apache.Field{Name: "a", Type: texts, Nullable: true}
	record := recordOf("time list struct map view union null flag a pairs b w __index_level_0__",
		column(apache.FixedWidthTypes.Timestamp_s, `[1, 2]`), column(apache.ListOf(indexed), `[["p"], null]`),
		column(apache.StructOf(field), `[{"a": "x"}, null]`), column(apache.MapOf(texts, integers), `[[], [{"key": "k", "value": 1}]]`),
		column(apache.ListOf(apache.BinaryTypes.StringView), `[["a name of more than twelve bytes"], []]`),
		column(apache.DenseUnionOf([]apache.Field{field}, []apache.UnionTypeCode{0}), `[[0, "x"], [0, "y"]]`),
		column(apache.Null, `[null, null]`), column(apache.FixedWidthTypes.Boolean, `[true, false]`),
		column(integers, `[1, 2]`), column(apache.FixedSizeListOf(2, integers), `[[1, 2], [3, 4]]`), column(integers, `[3, 4]`),
		column(&apache.Decimal128Type{Precision: 9, Scale: 2}, `["0.10", "7"]`), column(integers, `[0, 1]`))
	for _, got := range everyWay(t, arrow.Options{Weight: "w"}, record) {
		got.Has(t, "1>3=0.1", "2>4=7")
	}
	for _, got := range everyWay(t, arrow.Options{Source: "time", Target: "b"}, record) {
		got.Fails(t, 0, `"time" holds dates or times`, "--source")
	}
}

func TestDictionariesThatGrowOrChange(t *testing.T) {
	of := func(json string) apache.Record {
		return recordOf("a b", column(indexed, json), column(integers, `[1, 2, 3]`))
	}
	records := []apache.Record{of(`["x", "x", "x"]`), of(`["x", "y", "z"]`), of(`["z", "z", "q"]`)}
	for _, deltas := range []bool{true, false} {
		read(t, bytes.NewReader(stream(records, ipc.WithDictionaryDeltas(deltas))), arrow.Options{}).
			Has(t, "x>1", "x>2", "x>3", "x>1", "y>2", "z>3", "z>1", "z>2", "q>3")
	}
}

func TestLargeRecordsAndTheRowOfANull(t *testing.T) {
	const rows = 70_000
	ids := array.NewInt64Builder(memory.DefaultAllocator)
	var want []string
	for i := range int64(rows) {
		ids.Append(i)
		want = append(want, fmt.Sprintf("%d>%d", i, i+1))
	}
	ids.Append(rows)
	ids.AppendNull()
	all := ids.NewArray()
	record := recordOf("a b", array.NewSlice(all, 0, rows+1), array.NewSlice(all, 1, rows+2))
	good := record.NewSlice(0, rows)
	read(t, bytes.NewReader(file(t, []apache.Record{good}, ipc.WithLZ4())), arrow.Options{}).Has(t, want...)
	add(t, []apache.Record{good}, arrow.Options{}).Has(t, want...)
	read(t, bytes.NewReader(stream([]apache.Record{good, record})), arrow.Options{}).Fails(t, 0, "f: row 140001: the target is null")

	nullEntry := array.NewDictionaryArray(indexed, column(indexed.IndexType, `[0, 1]`), column(texts, `["a", null]`))
	for _, got := range everyWay(t, arrow.Options{}, recordOf("a b", nullEntry, column(integers, `[1, 2]`))) {
		got.Fails(t, 0, "row 2: the source is null")
	}
}

func TestAddRecordKeepsNothing(t *testing.T) {
	counted := memory.NewCheckedAllocator(memory.DefaultAllocator)
	names, _, err := array.FromJSON(counted, indexed, strings.NewReader(`["x", "y"]`))
	record := recordOf("a b", must(names, err), column(integers, `[1, 2]`))
	add(t, []apache.Record{record}, arrow.Options{}).Has(t, "x>1", "y>2")
	names.Release()
	record.Release()
	counted.AssertSize(t, 0)
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := arrow.ReadEdges(ctx, graph.NewBuilder(graph.Rules{}), "f", bytes.NewReader(samples(t)[0]), arrow.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
