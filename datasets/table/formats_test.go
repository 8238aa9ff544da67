package table_test

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/apache/arrow/go/v15/arrow"
	"github.com/apache/arrow/go/v15/arrow/array"
	"github.com/apache/arrow/go/v15/arrow/ipc"
	"github.com/apache/arrow/go/v15/parquet"
	"github.com/apache/arrow/go/v15/parquet/file"

	"github.com/rondo/rondo/datasets/internal/columns/columnstest"
	"github.com/rondo/rondo/datasets/table"
	"github.com/rondo/rondo/internal/input"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func written(t table.Table, format table.Format) ([]byte, error) {
	var data bytes.Buffer
	err := t.Write(context.Background(), &data, format)
	return data.Bytes(), err
}

func ExampleOf() {
	ranks := maps.All(map[string]float64{"=a": 0.25}) // or those of PageRank: ranks.Top(10)
	for _, format := range []table.Format{table.CSV, table.JSONLines} {
		if err := table.Of("node", "rank", ranks).Write(context.Background(), os.Stdout, format); err != nil {
			panic(err)
		}
	}
	// Output:
	// node,rank
	// '=a,0.25
	// {"node":"=a","rank":0.25}
}

func ExampleTable_Records() {
	counts := maps.All(map[string]int{"a": 3})
	for record, err := range table.Of("word", "count", counts).Records(context.Background()) {
		if err != nil {
			panic(err)
		}
		fmt.Println(record.Column(0), record.Column(1), record.Column(1).DataType())
	}
	// Output: ["a"] [3] int64
}

func TestSaveRefusesANameThatPromisesAnotherFormat(t *testing.T) {
	dir := t.TempDir()
	for name, remedy := range map[string]string{
		"a.json": ".jsonl", "a.JSON.gz": ".jsonl", "a.xlsx": ".csv", "a.xls": ".csv", "a.npy": ".parquet", "a.rondo": "rondo convert",
		"a.csv.bz2": ".gz", "a.zstd": ".zst", "a.xz": ".gz", "a.lz4": ".gz", "a.zip": ".gz", "a.7z": ".gz",
	} {
		err := table.Of("word", "count", maps.All(map[string]int{"a": 3})).Save(t.Context(), filepath.Join(dir, name))
		if err == nil || !strings.Contains(err.Error(), remedy) {
			t.Errorf("%s: got %v, want advice of %s", name, err, remedy)
		}
	}
	if left := must(os.ReadDir(dir)); len(left) > 0 {
		t.Errorf("%v were written", left)
	}
}

func TestFormatOf(t *testing.T) {
	for path, want := range map[string]table.Format{
		"": "tsv", "csv": "tsv", "a.csv/b": "tsv", "a.txt": "tsv", "a.gz": "tsv.gz", "a.el.zst": "tsv.zst", "A.CSV.GZ": "csv.gz",
		"a.jsonl": "jsonl", "a.ndjson.zst": "jsonl.zst", "a.Parquet": "parquet", "a.arrow": "arrow", "a.feather": "arrow", "a.ipc": "arrow",
	} {
		if got := table.FormatOf(path); got != want || got.Check() != nil {
			t.Errorf("%q gave %q, %v; want %q", path, got, got.Check(), want)
		}
	}
	for _, format := range []table.Format{table.FormatOf("a.parquet.gz"), table.FormatOf("a.feather.ZST"), table.FormatOf("a.NPY"), table.FormatOf("a.npz.gz"), "xml"} {
		if data, err := written(tableOf(), format); format.Check() == nil || err == nil || len(data) > 0 {
			t.Errorf("%q gave %q, %v", format, data, err)
		}
	}
}

const header = "node count rank"

func parsed(text, integer, float string) row {
	return row{text, must(strconv.ParseInt(integer, 10, 64)), must(strconv.ParseFloat(float, 64))}
}

// Each of these returns the names of the columns and the rows.

func fromCSV(data []byte) (names []string, rows []row) {
	lines := must(csv.NewReader(bytes.NewReader(data)).ReadAll())
	for _, cells := range lines[1:] {
		rows = append(rows, parsed(cells[0], cells[1], cells[2]))
	}
	return lines[0], rows
}

func fromJSON(data []byte) (names []string, rows []row) {
	for line := range bytes.Lines(data) {
		var object struct {
			Node  string
			Count int64
			Rank  float64
		}
		must(0, json.Unmarshal(line, &object))
		rows = append(rows, row{object.Node, object.Count, object.Rank})
	}
	return strings.Fields(header), rows // the fields would be zero under any others
}

func fromParquet(data []byte) (names []string, rows []row) {
	f := must(file.NewParquetReader(bytes.NewReader(data)))
	for i := range f.MetaData().Schema.NumColumns() {
		names = append(names, f.MetaData().Schema.Column(i).Name())
	}
	for i := range f.NumRowGroups() {
		group := f.RowGroup(i)
		n := group.NumRows()
		integers, floats, text := make([]int64, n), make([]float64, n), make([]parquet.ByteArray, 1)
		_, _, integerErr := must(group.Column(1)).(*file.Int64ColumnChunkReader).ReadBatch(n, integers, nil, nil)
		_, _, floatErr := must(group.Column(2)).(*file.Float64ColumnChunkReader).ReadBatch(n, floats, nil, nil)
		texts := must(group.Column(0)).(*file.ByteArrayColumnChunkReader)
		for r := range n {
			_, _, err := texts.ReadBatch(1, text, nil, nil) // the next page overwrites this one
			rows = append(rows, must(row{string(text[0]), integers[r], floats[r]}, errors.Join(integerErr, floatErr, err)))
		}
	}
	return names, rows
}

func fromArrow(data []byte) (names []string, rows []row) {
	f := must(ipc.NewFileReader(bytes.NewReader(data)))
	for _, field := range f.Schema().Fields() {
		names = append(names, field.Name)
	}
	for i := range f.NumRecords() {
		rows = appendRecord(rows, must(f.RecordAt(i)))
	}
	return names, rows
}

func appendRecord(rows []row, r arrow.Record) []row {
	for i := range int(r.NumRows()) {
		rows = append(rows, row{r.Column(0).(*array.String).Value(i), r.Column(1).(*array.Int64).Value(i), r.Column(2).(*array.Float64).Value(i)})
	}
	return rows
}

func awkwardRows() []row {
	return []row{{"a,\"b\"\nc", math.MinInt64, 5e-324}, {" é\\\t\x01 ", math.MaxInt64, -math.MaxFloat64}, {"#", 0, 1}, {"-7", -1, 0}}
}

func TestOtherReadersGetTheSameRowsFromAnyThreads(t *testing.T) {
	many := append(randomRows(), awkwardRows()...)
	for name, read := range map[string]func([]byte) ([]string, []row){
		"a.csv.gz": fromCSV, "a.jsonl.zst": fromJSON, "a.parquet": fromParquet, "a.arrow": fromArrow,
	} {
		t.Run(name, func(t *testing.T) {
			for _, want := range [][]row{nil, many} {
				all, path := tableOf(want...), filepath.Join(t.TempDir(), name)
				all.Threads = 1
				must(0, all.Save(t.Context(), path))
				stored := must(os.ReadFile(path))
				if all.Threads = 5; !bytes.Equal(stored, must(written(all, table.FormatOf(name)))) {
					t.Error("the bytes depend on the threads")
				}
				f := must(input.Open(t.Context(), path, nil))
				plain := must(io.ReadAll(f))
				f.Close()
				if packed := strings.Count(name, ".") == 2; packed == bytes.Equal(plain, stored) {
					t.Errorf("compression should be %v", packed)
				}
				if names, got := read(plain); strings.Join(names, " ") != header || !slices.Equal(got, want) {
					t.Errorf("%d rows came back as %d others, under %q", len(want), len(got), names)
				}
			}
		})
	}
}

func TestDuckDBGetsTheSameRows(t *testing.T) {
	for _, name := range []string{"a.tsv.zst", "a.csv", "a.csv.gz", "a.jsonl", "a.parquet"} {
		want, dir := randomRows()[:5000], t.TempDir()
		if !strings.Contains(name, "tsv") {
			want = append(want, awkwardRows()...)
		}
		must(0, tableOf(want...).Save(t.Context(), filepath.Join(dir, name)))
		got := columnstest.DuckDB(t, dir, `SELECT hex(node), "count"::BIGINT, rank FROM '`+name+`'`)
		if !slices.EqualFunc(got, want, func(cells []string, r row) bool {
			return parsed(cells[0], cells[1], cells[2]) == row{fmt.Sprintf("%X", r.text), r.integer, r.float}
		}) {
			t.Errorf("%s: %d rows came back as %d others", name, len(want), len(got))
		}
	}
}

func TestParquetOfManyRowGroups(t *testing.T) {
	const rows = 1<<20 + 1
	dir := t.TempDir()
	must(0, table.Of("name", "i", func(yield func(string, int) bool) {
		for i := range rows {
			if !yield("a", i) {
				return
			}
		}
	}).Save(t.Context(), dir+"/a.parquet"))
	got := columnstest.DuckDB(t, dir, `SELECT count(*), (SELECT num_row_groups FROM parquet_file_metadata('a.parquet'))
		FROM read_parquet('a.parquet', file_row_number = true) WHERE i = file_row_number`)
	if !slices.Equal(got[0], []string{strconv.Itoa(rows), "5"}) {
		t.Errorf("got %v rows in their places, and row groups", got)
	}
}

func TestRecords(t *testing.T) {
	for _, want := range [][]row{nil, randomRows()} {
		var kept []arrow.Record
		for record, err := range tableOf(want...).Records(t.Context()) {
			kept = append(kept, must(record, err))
		}
		var got []row
		for _, record := range kept {
			got = appendRecord(got, record)
		}
		if len(kept) == 0 || !slices.Equal(got, want) {
			t.Errorf("%d rows came back as %d others, in %d records", len(want), len(got), len(kept))
		}
	}
	for record, err := range tableOf(randomRows()...).Records(t.Context()) {
		must(record, err)
		break // going on after this would panic
	}
	var last error
	for _, err := range tableOf(row{text: "\xff"}).Records(t.Context()) {
		last = err
	}
	if last == nil {
		t.Error("text that is not UTF-8 was taken")
	}
}
