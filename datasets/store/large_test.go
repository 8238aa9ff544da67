//go:build unix && (amd64 || arm64)

package store

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/apache/arrow/go/v15/arrow"
	"github.com/apache/arrow/go/v15/arrow/array"
	"github.com/apache/arrow/go/v15/arrow/ipc"

	"github.com/rondo/rondo/internal/names"
	"github.com/rondo/rondo/internal/paged"
	"github.com/rondo/rondo/internal/tile"
)

const past32Bits = 1<<32 + 64

// zeros maps a file that is one hole.
func zeros(t *testing.T, size int64) []byte {
	file, err := os.Create(filepath.Join(t.TempDir(), "zeros"))
	must(t, err)
	must(t, file.Truncate(size))
	mapped, err := paged.Map(file)
	must(t, err)
	t.Cleanup(func() { runtime.KeepAlive(mapped) })
	return mapped.Bytes
}

// holed leaves a hole for all of a huge buffer but its last bytes, which are "end".
type holed struct{ *os.File }

func (h holed) Write(data []byte) (int, error) {
	if len(data) < past32Bits {
		return h.File.Write(data)
	}
	_, err := h.Seek(int64(len(data)-3), io.SeekCurrent)
	_, failed := h.WriteString("end")
	return len(data), errors.Join(err, failed)
}

// sparse has Arrow's writer lay out records, and maps them without the checksums, which would take seconds.
func sparse(t *testing.T, records ...arrow.Record) *file {
	o := &opener{manifest: &manifest{}, dir: t.TempDir(), maps: new([]*paged.File)}
	out, err := os.Create(filepath.Join(o.dir, "f"))
	must(t, err)
	w, err := ipc.NewFileWriter(holed{out}, ipc.WithSchema(records[0].Schema()))
	must(t, err)
	for _, r := range records {
		must(t, w.Write(r))
	}
	must(t, w.Close())
	size, err := out.Seek(0, io.SeekCurrent)
	must(t, errors.Join(err, out.Close()))
	o.Files = map[string]fileSums{"f": {Bytes: size}}
	f, err := o.mapFile(t.Context(), "f", len(records))
	must(t, err)
	return f
}

func TestNamesPast32Bits(t *testing.T) {
	f := sparse(t, textRecord("name", []int64{0, past32Bits - 3, past32Bits}, zeros(t, past32Bits)))
	c, err := mapColumn(nodeColumn{Kind: textKind}, 2, f)
	must(t, err)
	for _, outside := range []*paged.File{nil, f.mapped} {
		table := &names.Table{Count: 2, Text: c.Text, Starts: c.Starts, Outside: outside}
		if got := table.Append(nil, 1); string(got) != "end" {
			t.Errorf("got %q", got)
		}
	}
	runtime.KeepAlive(f)
}

func TestEdgesPast32Bits(t *testing.T) {
	m, tiles := new(manifest), make([]tile.Tile, tile.Colours)
	tiles[1].Far.Sources = []uint32{7}
	last := m.partitionRecord(tiles, map[string][]byte{})
	starts := []int64{0, past32Bits - 1, past32Bits, past32Bits, past32Bits, past32Bits, past32Bits, past32Bits, past32Bits}
	sources := column(arrow.PrimitiveTypes.Uint16, past32Bits, nil, zeros(t, 2*past32Bits))
	lists := column(arrow.LargeListOf(arrow.PrimitiveTypes.Uint16), tile.Colours, []arrow.ArrayData{sources}, paged.View[byte](starts))
	first, err := last.SetColumn(last.Schema().FieldIndices("near_sources")[0], array.MakeFromData(lists))
	must(t, err)

	f, set := sparse(t, first, last), &tile.Set{Tiles: make([]tile.Tile, 2*tile.Colours)}
	for p, b := range f.batches {
		buffers, err := b.buffers(f.content)
		must(t, err)
		must(t, m.mapPartition(set.Partition(p), buffers))
	}
	near, far := set.Edges()
	if near != past32Bits || far != 2 || string(paged.View[byte](set.Tiles[1].Near.Sources)) != "nd" || set.Partition(1)[1].Far.Sources[0] != 7 {
		t.Errorf("got %d near edges and %d far ones, or the wrong ones", near, far)
	}
	runtime.KeepAlive(f)
}

func TestAManifestPast32Bits(t *testing.T) {
	sums := fileSums{Bytes: 1<<32 - 1, Checksums: make([]uint32, 1024)}
	_, err := sums.Write([]byte("x123456789"))
	must(t, err)
	var text bytes.Buffer
	must(t, (&manifest{Nodes: 247e6, Edges: 6.3e9, PartitionShift: 15, Files: map[string]fileSums{"f": sums}}).encode(&text))
	m, err := decodeManifest(&text)
	must(t, err)
	const checkValue = 0xe3069283 // CRC-32C's, for those nine digits
	if got := m.Files["f"]; m.Edges != 6.3e9 || got.Bytes != 1<<32+9 || len(got.Checksums) != 1025 || got.Checksums[1024] != checkValue {
		t.Errorf("got %d edges, and %d bytes with %d checksums", m.Edges, got.Bytes, len(got.Checksums))
	}
	var refusal *paged.MemoryError
	if _, err := m.planWithin(paged.Budget{Memory: 6 << 30, NodeBytes: 32}, 0); !errors.As(err, &refusal) || refusal.Least < 32*247e6 {
		t.Errorf("got %v", err)
	}
}
