package arrow

import (
	"bytes"
	"io"

	"github.com/pierrec/lz4/v4"

	"github.com/rondo/rondo/datasets/internal/columns"
)

// In the enum CompressionType, 0 is LZ4.
const codecNone, codecZstd = -1, 1

// maxRows is far above any real batch, and keeps sums of rows from overflowing.
const maxRows = 1 << 40

// A batch says where the buffers of a record or a dictionary lie in its body.
type batch struct {
	rows       int64
	nodes      []byte // for each array, its length and its count of nulls
	buffers    []byte // for each buffer, its offset and its length
	viewCounts []byte // for each array of views, its buffers of text
	codec      int
	version    int
	body       *io.SectionReader
}

func batchOf(table flat, version int) batch {
	b := batch{
		rows: table.int64(0), nodes: table.vector(1, 16), buffers: table.vector(2, 16), viewCounts: table.vector(4, 8),
		codec: codecNone, version: version,
	}
	if table.has(3) {
		b.codec = int(uint8(table.table(3).int8(0)))
	}
	return b
}

// check makes sure that b has the parts that come before end, and no others.
func (b *batch) check(end place) error {
	fits := b.rows >= 0 && b.rows <= maxRows && b.codec <= codecZstd && len(b.nodes)/16 == end.nodes && len(b.viewCounts)/8 == end.views
	for i := 0; fits && i < end.views; i++ {
		fits = uint64(wordAt(b.viewCounts, i)) <= uint64(len(b.buffers))
	}
	if !fits || b.firstBuffer(end) != len(b.buffers)/16 {
		return columns.Damaged("a batch of rows does not fit the schema")
	}
	return nil
}

func (b *batch) usedBytes() (end int64) {
	for i := range len(b.buffers) / 16 {
		end = max(end, wordAt(b.buffers, 2*i)+wordAt(b.buffers, 2*i+1))
	}
	return end
}

func (b *batch) firstBuffer(p place) int {
	first := p.buffers
	if b.version == version4 {
		first += p.unions
	}
	for i := range p.views {
		first += int(wordAt(b.viewCounts, i))
	}
	return first
}

// An unpacker reads buffers, for one goroutine.
type unpacker struct {
	packed []byte
	lz4    *lz4.Reader
	zstd   columns.Zstd
}

// load fills a, which has its shape, from a batch that has passed its check.
func (u *unpacker) load(a *array, b *batch, p place) (err error) {
	if wordAt(b.nodes, 2*p.nodes) != b.rows {
		return columns.Damaged("a batch claims %d rows, but one of its columns has %d", b.rows, wordAt(b.nodes, 2*p.nodes))
	}
	count := a.extent().buffers
	if a.extent().views > 0 {
		count += int(wordAt(b.viewCounts, p.views))
	}
	first, buffers := b.firstBuffer(p), make([][]byte, count)
	for i := range buffers {
		if buffers[i], err = u.read(b, first+i); err != nil {
			return err
		}
	}
	a.rows, a.texts = buffers[1], buffers[2:]
	if nulls := wordAt(b.nodes, 2*p.nodes+1); nulls != 0 {
		a.valid = append([]byte{}, buffers[0]...) // never nil
	}
	return a.check()
}

func (u *unpacker) read(b *batch, buffer int) (data []byte, err error) {
	offset, length := wordAt(b.buffers, 2*buffer), wordAt(b.buffers, 2*buffer+1)
	switch {
	case length == 0:
		return nil, nil
	case offset < 0 || length < 0 || length > b.body.Size()-offset || b.codec != codecNone && length < 8:
		return nil, columns.Damaged("a column claims bytes that its batch does not have")
	case b.codec == codecNone:
		return columns.ReadAt(nil, b.body, offset, length)
	}
	if u.packed, err = columns.ReadAt(u.packed, b.body, offset, length); err != nil {
		return nil, err
	}
	switch size, packed := wordAt(u.packed, 0), u.packed[8:]; {
	case size == -1: // compression did not pay
		return bytes.Clone(packed), nil
	case b.codec == codecZstd:
		data, err = u.zstd.Unpack(nil, packed, size)
	default:
		if u.lz4 == nil {
			u.lz4 = lz4.NewReader(nil)
		}
		u.lz4.Reset(bytes.NewReader(packed))
		data, err = columns.Unpack(nil, u.lz4, size)
	}
	if err != nil {
		return nil, columns.Damaged("a column cannot be decompressed: %w", err)
	}
	return data, nil
}
