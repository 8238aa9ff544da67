package parquet_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	writer "github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress"
	"github.com/parquet-go/parquet-go/encoding"
	"pgregory.net/rapid"

	"github.com/rondo/rondo/datasets/delimited"
	"github.com/rondo/rondo/datasets/internal/columns/columnstest"
	"github.com/rondo/rondo/datasets/internal/rows/readtest"
	"github.com/rondo/rondo/datasets/parquet"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/publicdata"
)

func TestMain(m *testing.M) {
	readtest.FixSeed()
	m.Run()
}

func read(t readtest.T, file []byte, o parquet.Options) readtest.Result {
	t.Helper()
	return readtest.Load(t, graph.Rules{}, func(b *graph.Builder) (delimited.Summary, error) {
		sum, err := parquet.ReadEdges(t.Context(), b, "f", bytes.NewReader(file), int64(len(file)), o)
		return delimited.Summary{Edges: sum.Edges, Guessed: sum.Guessed}, err
	})
}

func readPath(t *testing.T, path string, o parquet.Options) readtest.Result {
	t.Helper()
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return read(t, file, o)
}

func write[Row any](rows []Row, options ...writer.WriterOption) []byte {
	var file bytes.Buffer
	if err := writer.Write(&file, rows, options...); err != nil {
		panic(err)
	}
	return file.Bytes()
}

// duckEdges has DuckDB list the edges in a file.
func duckEdges(t *testing.T, path, source, target string) (edges []string) {
	t.Helper()
	for _, row := range columnstest.DuckDB(t, filepath.Dir(path), fmt.Sprintf("SELECT %s, %s FROM '%s'", source, target, filepath.Base(path))) {
		edges = append(edges, row[0]+">"+row[1])
	}
	return edges
}

func Example() {
	type link struct{ From, To string }
	file := bytes.NewReader(write([]link{{"a", "b"}, {"b", "c"}}))

	b := graph.NewBuilder(graph.Rules{})
	summary, err := parquet.ReadEdges(context.Background(), b, "links.parquet", file, file.Size(), parquet.Options{})
	fmt.Println(summary.Edges, summary.Guessed, err)
	// Output: 2 Parquet, source in column 1 ("From"), target in column 2 ("To") <nil>
}

func TestPublicFiles(t *testing.T) {
	for _, c := range []struct {
		file, source, target string
		nodes                int // 0 if there is no published count
		edges                int64
	}{
		{"foras-citations.pyarrow.parquet", "src", "tgt", 11823, 75617},
		{"acted_in.spark.parquet", "_graphArSrcIndex", "_graphArDstIndex", 0, 142},
		{"person_knows_person.duckdb.parquet", "#2", "#3", 39, 83},
	} {
		t.Run(c.file, func(t *testing.T) {
			path := publicdata.Path(t, "tables/"+c.file)
			got := readPath(t, path, parquet.Options{})
			if got.Edges != c.edges {
				t.Fatalf("%d edges, %v; want %d", got.Edges, got.Err, c.edges)
			}
			if c.nodes > 0 {
				got.Counts(t, c.nodes, c.edges)
			}
			got.Has(t, duckEdges(t, path, c.source, c.target)...)
		})
	}
}

func TestFilesThatDuckDBWrites(t *testing.T) {
	ends := map[string]string{
		"tiny": "(i % 256 - 128)::TINYINT", "int": "((hash(i) % 4294967296)::BIGINT - 2147483648)::INTEGER", "small": "(i * 7 % 1000 - 9)::INTEGER",
		"u32": "(hash(i) % 4294967296)::UINTEGER", "u64": "hash(i)", "text": "'é/' || i * i", "few": "'n' || i % 50",
		"choice": "(['a', 'b'])[i % 2 + 1]::ENUM('a', 'b')", "id": "md5(i::TEXT)::UUID",
		"narrow": "i::DECIMAL(9, 0)", "wide": "((i - 9)::HUGEINT * i * i * i * i * i * i)::DECIMAL(38, 0)",
	}
	query := "SELECT TIMESTAMP '2020-01-01' AS time, {'a': [i], 'b': NULL} AS nested, i AS src, (i / 8)::DECIMAL(20, 3) AS w, i::DOUBLE AS whole"
	for name, value := range ends {
		query += fmt.Sprintf(`, %s AS "%s"`, value, name)
	}
	for _, settings := range []string{
		"PARQUET_VERSION V1, COMPRESSION snappy", "PARQUET_VERSION V2, COMPRESSION zstd, ROW_GROUP_SIZE 2048",
		"PARQUET_VERSION V2, COMPRESSION lz4", "COMPRESSION brotli", "COMPRESSION gzip",
	} {
		t.Run(settings, func(t *testing.T) {
			dir := t.TempDir()
			columnstest.DuckDB(t, dir, fmt.Sprintf("CREATE TABLE e AS %s FROM range(3000) r(i); COPY e TO 'e.parquet' (%s); COPY e TO 'e.csv'", query, settings))
			for name := range ends {
				text := readtest.Reader(delimited.ReadEdges).File(t, dir+"/e.csv", delimited.Options{Target: name, Weight: "w"})
				if text.Edges != 3000 {
					t.Fatalf("the CSV has %d edges: %v", text.Edges, text.Err)
				}
				readPath(t, dir+"/e.parquet", parquet.Options{Source: "whole", Target: name, Weight: "w"}).Has(t, text.Parts()...)
			}
		})
	}
}

type edge struct {
	Tags   []string
	Source *string
	Target int64
	Small  int32
	Fixed  [3]byte
	Weight float64
}

func codecs() []compress.Codec {
	return []compress.Codec{&writer.Uncompressed, &writer.Snappy, &writer.Gzip, &writer.Zstd, &writer.Lz4Raw, &writer.Brotli}
}

// styles are the encodings of text, integers and floats.
func styles() [][3]encoding.Encoding {
	return [][3]encoding.Encoding{
		{&writer.Plain, &writer.Plain, &writer.Plain},
		{&writer.RLEDictionary, &writer.RLEDictionary, &writer.RLEDictionary},
		{&writer.DeltaLengthByteArray, &writer.ByteStreamSplit, &writer.ByteStreamSplit},
		{&writer.DeltaByteArray, &writer.DeltaBinaryPacked, &writer.Plain},
	}
}

func inStyle(style [3]encoding.Encoding, codec compress.Codec, version int) []writer.WriterOption {
	return []writer.WriterOption{
		writer.DefaultEncodingFor(writer.ByteArray, style[0]), writer.DefaultEncodingFor(writer.Int64, style[1]),
		writer.DefaultEncodingFor(writer.Int32, style[1]), writer.DefaultEncodingFor(writer.Double, style[2]),
		writer.Compression(codec), writer.DataPageVersion(version),
	}
}

func TestAnyEncodingAndCodec(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) edge {
			return edge{
				[]string{"a", "b"}, new(rapid.StringMatching(`(http://)?[ab]{1,9}`).Draw(t, "source")), rapid.Int64().Draw(t, "target"),
				rapid.Int32().Draw(t, "small"), [3]byte{'a', rapid.Byte().Draw(t, "fixed")}, rapid.Float64Range(1e-9, 1e9).Draw(t, "weight"),
			}
		}), rapid.IntRange(0, 300).Draw(t, "least"), 400).Draw(t, "rows")
		file := write(rows, append(
			inStyle(rapid.SampledFrom(styles()).Draw(t, "style"), rapid.SampledFrom(codecs()).Draw(t, "codec"), rapid.IntRange(1, 2).Draw(t, "version")),
			writer.PageBufferSize(rapid.IntRange(100, 5000).Draw(t, "page")), writer.MaxRowsPerRowGroup(rapid.Int64Range(50, 500).Draw(t, "group")),
		)...)
		var named, numbered, fixed []string
		for _, r := range rows {
			named = append(named, fmt.Sprintf("%s>%d=%v", *r.Source, r.Target, r.Weight))
			numbered, fixed = append(numbered, fmt.Sprintf("%d>%d", r.Small, r.Target)), append(fixed, fmt.Sprintf("%s>%d", r.Fixed, r.Target))
		}
		read(t, file, parquet.Options{Weight: "weight"}).Has(t, named...)
		read(t, file, parquet.Options{Source: "small"}).Has(t, numbered...)
		read(t, file, parquet.Options{Source: "5"}).Has(t, fixed...)
	})
}

// One row group of these rows is split between the two threads.
func TestTheFirstBadRowIsNamed(t *testing.T) {
	type row struct {
		Src, Dst *int64
		W        *float64
	}
	rows := make([]row, 150_000)
	want := make([]string, len(rows))
	for i := range rows {
		rows[i], want[i] = row{new(int64(i)), new(int64(i % 9)), new(1.0)}, fmt.Sprintf("%d>%d", i, i%9)
	}
	read(t, write(rows, inStyle(styles()[1], &writer.Snappy, 1)...), parquet.Options{}).Has(t, want...)

	weighted := parquet.Options{Weight: "w"}
	rows[140_000].Src = nil
	read(t, write(rows), weighted).Fails(t, 0, "f: row 140001: the source is null", `source in column 1 ("Src")`, "--source")
	rows[139_999].W = nil
	read(t, write(rows, writer.MaxRowsPerRowGroup(9999)), weighted).Fails(t, 0, "row 140000: the weight is null")
	rows[139_998].W = new(-1.0)
	read(t, write(rows), weighted).Fails(t, 0, "row 139999", "-1 is negative")
	rows[74_990].Dst = nil // in a page that both threads read
	read(t, write(rows, writer.DataPageVersion(1)), weighted).Fails(t, 0, "row 74991: the target is null")
}

func TestDigitsAreNamesAsWritten(t *testing.T) {
	type row struct{ Src, Dst string }
	for _, name := range []string{"7", "0", "007", "-7", "+7", "7 ", "9223372036854775808"} {
		read(t, write([]row{{"7", "8"}, {"8", name}}), parquet.Options{}).Has(t, "7>8", "8>"+name)
	}
}

func TestEndsThatCannotBeNames(t *testing.T) {
	type row struct {
		Src string
		Dst float32
	}
	read(t, write([]row{{"a", 1}, {"", 2}}), parquet.Options{}).Fails(t, 0, "row 2: the source is empty")
	read(t, write([]row{{"a", 1}, {"b", 2.5}}), parquet.Options{}).Fails(t, 0, "row 2: the target 2.5 is not an integer")
	read(t, write([]row{{"a", 1<<24 + 1}}), parquet.Options{}).Fails(t, 0, "row 1: the target", "exactly")
	read(t, write([]edge{}), parquet.Options{Source: "tags"}).Fails(t, 0, `"Tags" holds nested values`, "--source")
	read(t, []byte(strings.Repeat("1 2\n", 9)), parquet.Options{}).Fails(t, 0, "not a Parquet file", "--format")
	read(t, []byte("PARE....PARE"), parquet.Options{}).Fails(t, 0, "encrypted")
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	file := bytes.NewReader(write([]struct{ A, B int }{{1, 2}}))
	if _, err := parquet.ReadEdges(ctx, graph.NewBuilder(graph.Rules{}), "f", file, file.Size(), parquet.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
