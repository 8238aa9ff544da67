package arrow_test

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	apache "github.com/apache/arrow/go/v15/arrow"
	"github.com/apache/arrow/go/v15/arrow/array"
	"github.com/apache/arrow/go/v15/arrow/ipc"
	"github.com/apache/arrow/go/v15/arrow/memory"

	"github.com/rondo/rondo/datasets/arrow"
	"github.com/rondo/rondo/datasets/internal/columns/columnstest"
	"github.com/rondo/rondo/graph"
)

const sampleRows = 9

func samples(t testing.TB) [][]byte {
	of := func(source, target apache.DataType) []apache.Record {
		record := recordOf("src dst", column(source, `["a", "a name of more than twelve bytes", "a"]`), column(target, `["1", "2", "3"]`))
		return []apache.Record{record, record, record}
	}
	return [][]byte{
		stream(of(indexed, integers)), stream(of(texts, integers), ipc.WithZstd()),
		file(t, of(apache.BinaryTypes.StringView, apache.BinaryTypes.LargeString)), file(t, of(indexed, texts), ipc.WithLZ4()),
	}
}

func TestCutFilesAreRefused(t *testing.T) {
	for _, data := range samples(t) {
		for size := range data {
			read(t, bytes.NewReader(data[:size]), arrow.Options{}).Fails(t, 0)
		}
	}
}

// The format has no checksums, so a damaged cell may be read as another.
func TestDamageNeverLosesARow(t *testing.T) {
	for _, data := range samples(t) {
		read(t, bytes.NewReader(data), arrow.Options{}).Counts(t, 5, sampleRows)
		columnstest.EachDamage(t, data, func(at int, damaged []byte) {
			sum, err := arrow.ReadEdges(t.Context(), graph.NewBuilder(graph.Rules{}), "f", bytes.NewReader(damaged), arrow.Options{})
			if err == nil && sum.Edges != sampleRows {
				t.Fatalf("damage at byte %d left %d rows", at, sum.Edges)
			}
		})
	}
}

func TestABodyCannotSwallowTheNextRecord(t *testing.T) {
	record := recordOf("a b", column(integers, `[1, 2, 3]`), column(integers, `[4, 5, 6]`))
	const bodyBytes = 48
	data := stream([]apache.Record{record, record})
	messageBytes := len(data) - len(stream([]apache.Record{record}))
	first := len(data) - 8 - 2*messageBytes
	claim := first + bytes.Index(data[first:], binary.LittleEndian.AppendUint64(nil, bodyBytes))
	binary.LittleEndian.PutUint64(data[claim:], uint64(bodyBytes+messageBytes))
	read(t, bytes.NewReader(data), arrow.Options{}).Fails(t, 0, "more bytes than its columns take")
}

func TestACompressedColumnCannotClaimMoreThanItsFrame(t *testing.T) {
	const rows, frameMagic = 1000, "\x28\xb5\x2f\xfd"
	ids := column(integers, "["+strings.Repeat("1,", rows-1)+"1]")
	data := stream([]apache.Record{recordOf("a b", ids, ids)}, ipc.WithZstd())
	binary.LittleEndian.PutUint64(data[bytes.Index(data, []byte(frameMagic))-8:], 1<<18)
	read(t, bytes.NewReader(data), arrow.Options{}).Fails(t, 0, "claim to hold 262144")
}

func TestRefusals(t *testing.T) {
	deep := integers
	for range 65 {
		deep = apache.ListOf(deep)
	}
	var schemaOnly bytes.Buffer
	must(0, ipc.NewWriter(&schemaOnly, ipc.WithSchema(recordOf("a", array.MakeArrayOfNull(memory.DefaultAllocator, deep, 0)).Schema())).Close())
	one := samples(t)[0]
	for want, data := range map[string]string{
		"not an Arrow":         strings.Repeat("1 2\n", 9),
		"version 1 of Feather": "FEA1....FEA1",
		"several were joined":  string(slices.Concat(one, one)),
		"without the marker":   string(one[:len(one)-8]),
		"limit of 64 levels":   schemaOnly.String(),
	} {
		read(t, strings.NewReader(data), arrow.Options{}).Fails(t, 0, want)
	}
}

func FuzzReadEdges(f *testing.F) {
	for _, data := range samples(f) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if got := read(t, bytes.NewReader(data), arrow.Options{}); !got.Failed(t) && got.Edges != got.Graph.Edges() {
			t.Fatalf("%d rows gave %d edges", got.Edges, got.Graph.Edges())
		}
	})
}
