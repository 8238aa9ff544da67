package parquetfile

import (
	"slices"
	"testing"

	"github.com/parquet-go/parquet-go/format"

	"github.com/rondo/rondo/datasets/internal/columns"
)

// FuzzPage reaches the decoders, which a file's checksums keep FuzzReadEdges from.
func FuzzPage(f *testing.F) {
	deltas := []byte{0x80, 1, 4, 3, 2, 0, 0, 0, 0, 0} // 1, 1, 1
	f.Add(byte(format.RLEDictionary), false, uint16(3), []byte{6, 1}, []byte{1, 3, 5})
	f.Add(byte(format.DeltaBinaryPacked), false, uint16(3), []byte{3, 7}, deltas)
	f.Add(byte(format.DeltaLengthByteArray), true, uint16(3), []byte{6, 1}, append(deltas, "abc"...))
	f.Add(byte(format.DeltaByteArray), true, uint16(1), []byte{2, 1}, []byte{0x80, 1, 4, 1, 0, 0x80, 1, 4, 1, 2, 'a'})
	f.Add(byte(format.Plain), true, uint16(2), []byte{3, 1}, []byte{1, 0, 0, 0, 'a'})
	f.Add(byte(format.ByteStreamSplit), false, uint16(1), []byte{2, 1}, []byte{1, 2, 3, 4})
	const booleans = 0x80
	f.Add(booleans+byte(format.RLE), false, uint16(3), []byte{6, 1}, []byte{2, 0, 0, 0, 3, 5})
	f.Fuzz(func(t *testing.T, encoding byte, text bool, rows uint16, levels, data []byte) {
		column := field{physical: format.ByteArray, optional: true}
		if !text {
			column.physical, column.Width = format.Int32, 4
		}
		if encoding >= booleans {
			encoding, column.physical, column.Width = encoding-booleans, format.Boolean, 1
		}
		cells := &columns.Vector{Width: column.Width}
		p := &page{field: column, values: *cells, dictionary: *cells}
		p.dictionary.Append([]byte("zero"))
		p.dictionary.Append([]byte("once"))
		header := &format.PageHeader{Type: format.DataPageV2, UncompressedPageSize: int32(len(levels) + len(data))}
		header.DataPageHeaderV2.V = format.DataPageHeaderV2{NumValues: int32(rows), Encoding: format.Encoding(encoding), DefinitionLevelsByteLength: int32(len(levels))}
		if p.decode(header, slices.Concat(levels, data), format.Uncompressed) != nil || p.present == 0 {
			return
		}
		if p.appendTo(cells, 0, p.present); cells.Len() != p.present || p.present > int(rows) {
			t.Fatalf("%d cells, with %d of %d rows not null", cells.Len(), p.present, rows)
		}
	})
}
