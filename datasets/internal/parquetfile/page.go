package parquetfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/rle"
	"github.com/parquet-go/parquet-go/format"

	"github.com/rondo/rondo/datasets/internal/columns"
)

// A page is the decoded cells of one data page.
type page struct {
	field         field
	rows, present int // present rows are those that are not null

	values     columns.Vector
	indexed    bool // the cells are those of the dictionary at indices
	indices    []int32
	dictionary columns.Vector

	data, levels []byte // room that is used again
	offsets      []uint32
}

// beforeNull counts the rows from first up to a null, or else up to end.
func (p *page) beforeNull(first, end int) int {
	if p.present < p.rows {
		if null := bytes.IndexByte(p.levels[first:end], 0); null >= 0 {
			return null
		}
	}
	return end - first
}

func (p *page) valuesAbove(row int) int {
	if p.present == p.rows {
		return row
	}
	return row - bytes.Count(p.levels[:row], []byte{0})
}

func (p *page) appendTo(v *columns.Vector, first, end int) {
	if p.indexed {
		v.Gather(&p.dictionary, p.indices[first:end])
	} else {
		v.AppendRange(&p.values, first, end)
	}
}

func (p *page) decode(header *format.PageHeader, stored []byte, codec format.CompressionCodec) (err error) {
	defer columns.Recover(&err)
	v1, v2 := &header.DataPageHeader.V, &header.DataPageHeaderV2.V
	var levels []byte
	size := int64(header.UncompressedPageSize)
	if header.Type == format.DataPageV2 { // its levels are not compressed
		end := v2.RepetitionLevelsByteLength + v2.DefinitionLevelsByteLength
		levels, stored, size = stored[v2.RepetitionLevelsByteLength:end], stored[end:], size-int64(end)
		if v2.IsCompressed.Valid && !v2.IsCompressed.V {
			codec = format.Uncompressed
		}
	}
	if p.data, err = unpack(p.data, codec, stored, size); err != nil {
		return err
	}
	data := p.data
	switch {
	case header.Type == format.DictionaryPage:
		return p.decodeValues(&p.dictionary, format.Plain, data, int(header.DictionaryPageHeader.V.NumValues))
	case header.Type == format.DataPageV2:
		return p.decodeRows(int(v2.NumValues), levels, v2.Encoding, data)
	case p.field.optional && v1.DefinitionLevelEncoding != format.RLE:
		return fmt.Errorf("its nulls are encoded as %v, which Rondo does not read", v1.DefinitionLevelEncoding)
	case p.field.optional:
		end := 4 + int(binary.LittleEndian.Uint32(data))
		levels, data = data[4:end], data[end:]
	}
	return p.decodeRows(int(v1.NumValues), levels, v1.Encoding, data)
}

func (p *page) decodeRows(rows int, levels []byte, encoding format.Encoding, data []byte) (err error) {
	if p.rows, p.present = rows, rows; p.field.optional {
		if levels, err = cutRuns(slices.Clip(levels), 1, rows); err != nil {
			return err
		}
		if p.levels, err = (&rle.Encoding{BitWidth: 1}).DecodeLevels(p.levels, levels); err != nil {
			return err
		}
		p.present -= bytes.Count(p.levels[:rows], []byte{0})
	}
	n := p.present
	p.indexed = encoding == format.RLEDictionary || encoding == format.PlainDictionary //nolint:staticcheck // Spark still writes it
	switch {
	case n == 0:
		return nil
	case !p.indexed:
		return p.decodeValues(&p.values, encoding, data, n)
	}
	runs, err := cutRuns(data[1:], int(data[0]), n)
	if err != nil {
		return err
	}
	if p.indices, err = (&rle.Encoding{BitWidth: int(data[0])}).DecodeInt32(p.indices, runs); err == nil &&
		(slices.Min(p.indices[:n]) < 0 || int(slices.Max(p.indices[:n])) >= p.dictionary.Len()) {
		return errors.New("it points outside its dictionary")
	}
	return err
}

// decodeValues allows more than n values, since fastparquet pads its pages with zeros.
func (p *page) decodeValues(v *columns.Vector, encoding format.Encoding, data []byte, n int) (err error) {
	if p.field.physical == format.Boolean {
		return decodeBooleans(v, encoding, data, n)
	}
	// DuckDB gives 32-bit integers deltas of 33 bits, which only the 64-bit decoder reads rightly.
	narrow := encoding == format.DeltaBinaryPacked && v.Width == 4
	t := parquet.ByteArrayType
	switch {
	case encoding == format.Plain && v.Width > 0:
		t = parquet.FixedLenByteArrayType(1) // a copy, which takes any padding
	case p.field.physical == format.FixedLenByteArray:
		t = parquet.FixedLenByteArrayType(v.Width)
	case v.Width == 4 && !narrow: // or floats, whose bytes are encoded alike
		t = parquet.Int32Type
	case v.Width > 0:
		t = parquet.Int64Type
	}
	switch encoding {
	case format.DeltaByteArray: // the lengths of prefixes, then of suffixes
		var rest []byte
		if rest, err = skipDeltas(data, n); err == nil {
			_, err = skipDeltas(rest, n)
		}
	case format.DeltaBinaryPacked, format.DeltaLengthByteArray:
		_, err = skipDeltas(data, n)
	case format.Plain, format.ByteStreamSplit:
	default:
		err = fmt.Errorf("it has the encoding %v, which Rondo does not read", encoding)
	}
	if err != nil {
		return err
	}
	values, err := t.Decode(t.NewValues(v.Data, p.offsets), data, parquet.LookupEncoding(encoding))
	if err != nil {
		return err
	}
	v.Reset()
	if v.Data, p.offsets = values.Data(); narrow {
		v.Data = v.Data[:0]
		for _, value := range values.Int64() {
			v.Data = binary.LittleEndian.AppendUint32(v.Data, uint32(value))
		}
	}
	for i := 1; i < len(p.offsets); i++ {
		v.Ends = append(v.Ends, int(p.offsets[i]))
	}
	if v.Len() < n {
		return errShort
	}
	for i := n; i < v.Len(); i++ {
		if len(bytes.Trim(v.At(i), "\x00")) > 0 {
			return errors.New("it holds more than it claims")
		}
	}
	return nil
}
