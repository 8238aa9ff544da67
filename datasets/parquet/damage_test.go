package parquet_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"slices"
	"testing"

	writer "github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/rondo/rondo/datasets/internal/columns/columnstest"
	"github.com/rondo/rondo/datasets/parquet"
	"github.com/rondo/rondo/graph"
)

const sampleRows = 20

func sample(options ...writer.WriterOption) []byte {
	type row struct {
		Src *string
		Dst int64
	}
	var rows []row
	for i := range int64(sampleRows) {
		rows = append(rows, row{new(fmt.Sprint("node", i%7)), i * i})
	}
	return write(rows, options...)
}

func samples() (files [][]byte) {
	for i, codec := range codecs() {
		files = append(files, sample(inStyle(styles()[i%4], codec, 1+i%2)...))
	}
	return files
}

func footerStart(file []byte) int {
	return len(file) - 8 - int(binary.LittleEndian.Uint32(file[len(file)-8:]))
}

func withFooter(file, footer []byte) []byte {
	return slices.Concat(file[:footerStart(file)], footer, binary.LittleEndian.AppendUint32(nil, uint32(len(footer))), []byte("PAR1"))
}

func edited(t *testing.T, file []byte, edit func(*format.FileMetaData)) []byte {
	t.Helper()
	var meta format.FileMetaData
	if err := thrift.Unmarshal(new(thrift.CompactProtocol), file[footerStart(file):len(file)-8], &meta); err != nil {
		t.Fatal(err)
	}
	edit(&meta)
	footer, err := thrift.Marshal(new(thrift.CompactProtocol), &meta)
	if err != nil {
		t.Fatal(err)
	}
	return withFooter(file, footer)
}

// countRows leaves out the building of the graph, which takes most of the time.
func countRows(t *testing.T, file []byte) (int64, error) {
	sum, err := parquet.ReadEdges(t.Context(), graph.NewBuilder(graph.Rules{}), "f", bytes.NewReader(file), int64(len(file)), parquet.Options{})
	return sum.Edges, err
}

func TestCutFilesAreRefused(t *testing.T) {
	file := sample()
	for size := range file {
		read(t, file[:size], parquet.Options{}).Fails(t, 0)
	}
}

// The writer gives each page a checksum. Nothing guards the footer's names and types.
func TestDamageNeverLosesARowNorChangesAPage(t *testing.T) {
	for _, file := range samples() {
		want := read(t, file, parquet.Options{}).Counts(t, 27, sampleRows).Parts()
		columnstest.EachDamage(t, file, func(at int, damaged []byte) {
			if rows, err := countRows(t, damaged); err == nil && rows != sampleRows {
				t.Fatalf("damage at byte %d left %d rows", at, rows)
			} else if err == nil && at+5 < footerStart(file) {
				read(t, damaged, parquet.Options{}).Has(t, want...)
			}
		})
	}
}

// DuckDB, like pyarrow, gives no checksums, so damage reaches the decoders.
func TestDamageWithoutChecksumsNeverLosesARow(t *testing.T) {
	for _, settings := range []string{"COMPRESSION uncompressed", "COMPRESSION lz4", "COMPRESSION zstd", "PARQUET_VERSION V2, COMPRESSION snappy"} {
		dir := t.TempDir()
		columnstest.DuckDB(t, dir, "COPY (SELECT 'n' || i % 3 AS src, i * i AS dst FROM range(40) r(i)) TO 'e.parquet' ("+settings+")")
		file, err := os.ReadFile(dir + "/e.parquet")
		if err != nil {
			t.Fatal(err)
		}
		columnstest.EachDamage(t, file, func(at int, damaged []byte) {
			if rows, err := countRows(t, damaged); err == nil && rows != 40 {
				t.Fatalf("%s: damage at byte %d left %d rows", settings, at, rows)
			}
		})
	}
}

func TestFalseClaimsAreRefused(t *testing.T) {
	file := sample()
	rows := func(n int64) func(*format.FileMetaData) {
		return func(m *format.FileMetaData) {
			group := &m.RowGroups[0]
			m.NumRows, group.NumRows, group.Columns[0].MetaData.NumValues, group.Columns[1].MetaData.NumValues = n, n, n, n
		}
	}
	for want, edit := range map[string]func(*format.FileMetaData){
		"rows to come":          rows(1 << 40),
		"but 19 are left":       rows(sampleRows - 1),
		"row groups do not":     func(m *format.FileMetaData) { m.RowGroups = nil },
		"bytes that the file":   func(m *format.FileMetaData) { m.RowGroups[0].Columns[0].MetaData.TotalCompressedSize = 1 << 40 },
		"schema lacks":          func(m *format.FileMetaData) { m.Schema[0].NumChildren.V = 1 << 30 },
		"compressed with LZO":   func(m *format.FileMetaData) { m.RowGroups[0].Columns[1].MetaData.Codec = format.LZO },
		"only describes others": func(m *format.FileMetaData) { m.RowGroups[0].Columns[0].FilePath = "part-0.parquet" },
	} {
		read(t, edited(t, file, edit), parquet.Options{}).Fails(t, 0, want)
	}
	hugeList, deepStruct := []byte{0x29, 0xfc, 0xff, 0xff, 0xff, 0xff, 0x07}, bytes.Repeat([]byte{0xfc}, 1<<20)
	read(t, withFooter(file, hugeList), parquet.Options{}).Fails(t, 0, "footer cannot be read")
	read(t, withFooter(file, deepStruct), parquet.Options{}).Fails(t, 0, "nested too deeply")
}

func TestEmptyRowGroupsAreSkipped(t *testing.T) {
	file := edited(t, sample(), func(m *format.FileMetaData) {
		m.RowGroups = append([]format.RowGroup{{}}, m.RowGroups[0], format.RowGroup{})
	})
	read(t, file, parquet.Options{}).Has(t, read(t, sample(), parquet.Options{}).Parts()...)
}

// olderLZ4 writes under the codec's older name, with or without Hadoop's frames.
type olderLZ4 struct {
	compress.Codec
	framed bool
}

func (olderLZ4) CompressionCodec() format.CompressionCodec { return format.Lz4 }

func (c olderLZ4) Encode(dst, src []byte) ([]byte, error) {
	block, err := c.Codec.Encode(nil, src)
	if dst = dst[:0]; c.framed {
		dst = binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(dst, uint32(len(src))), uint32(len(block)))
	}
	return append(dst, block...), err
}

func TestOlderLZ4(t *testing.T) {
	for _, framed := range []bool{true, false} {
		read(t, sample(writer.Compression(olderLZ4{&writer.Lz4Raw, framed})), parquet.Options{}).Has(t, read(t, sample(), parquet.Options{}).Parts()...)
	}
}

func FuzzReadEdges(f *testing.F) {
	for _, file := range samples() {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if got := read(t, file, parquet.Options{}); !got.Failed(t) && got.Edges != got.Graph.Edges() {
			t.Fatalf("%d rows gave %d edges", got.Edges, got.Graph.Edges())
		}
	})
}
