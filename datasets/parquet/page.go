package parquet

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/parquet-go/parquet-go/format"

	"github.com/rondo/rondo/datasets/internal/columns"
)

var errShort = errors.New("it holds less than it claims")

// A page is the decoded cells of one data page, up to its first null.
type page struct {
	field         field
	rows, present int

	values     columns.Vector
	indexed    bool // the cells are those of the dictionary at indices
	indices    []uint32
	dictionary columns.Vector

	unpacker unpacker
	deltas   [2][]int64
}

func (p *page) appendTo(v *columns.Vector, first, end int) {
	if p.indexed {
		v.Gather(&p.dictionary, p.indices[first:end])
	} else {
		v.AppendRange(&p.values, first, end)
	}
}

func (p *page) decode(header *format.PageHeader, stored []byte, codec format.CompressionCodec) error {
	size := int64(header.UncompressedPageSize)
	if header.Type == format.DataPageV2 {
		return p.decodeV2(&header.DataPageHeaderV2.V, stored, size, codec)
	}
	data, err := p.unpacker.unpack(codec, stored, size)
	if err != nil {
		return err
	}
	if header.Type == format.DictionaryPage {
		return decodePlain(&p.dictionary, data, int(header.DictionaryPageHeader.V.NumValues))
	}
	v1 := &header.DataPageHeader.V
	var levels []byte
	if p.field.optional {
		if v1.DefinitionLevelEncoding != format.RLE {
			return fmt.Errorf("its nulls are encoded as %v, which Rondo does not read", v1.DefinitionLevelEncoding)
		}
		if levels, data, err = cutPrefixed(data); err != nil {
			return err
		}
	}
	return p.decodeRows(int(v1.NumValues), levels, v1.Encoding, data)
}

// decodeV2 reads a page whose levels are not compressed.
func (p *page) decodeV2(v2 *format.DataPageHeaderV2, stored []byte, size int64, codec format.CompressionCodec) error {
	levels := int64(v2.RepetitionLevelsByteLength)
	values := levels + int64(v2.DefinitionLevelsByteLength)
	if levels < 0 || values < levels || values > int64(len(stored)) {
		return errShort
	}
	if v2.IsCompressed.Valid && !v2.IsCompressed.V {
		codec = format.Uncompressed
	}
	data, err := p.unpacker.unpack(codec, stored[values:], size-values)
	if err != nil {
		return err
	}
	return p.decodeRows(int(v2.NumValues), stored[levels:values], v2.Encoding, data)
}

func (p *page) decodeRows(rows int, levels []byte, encoding format.Encoding, data []byte) (err error) {
	n := rows // of values, since nulls have none
	if p.rows, p.present = rows, rows; p.field.optional {
		if p.present, n, err = countPresent(levels, rows); err != nil || n == 0 {
			return err
		}
	}
	p.indexed = encoding == format.RLEDictionary || encoding == format.PlainDictionary //nolint:staticcheck // Spark still writes it
	p.values.Reset()
	switch physical := p.field.physical; {
	case p.indexed:
		if p.indices, err = decodeIndices(p.indices[:0], data, n); err == nil && int64(slices.Max(p.indices)) >= int64(p.dictionary.Len()) {
			return errors.New("it points outside its dictionary")
		}
		return err
	case encoding == format.Plain:
		return decodePlain(&p.values, data, n)
	case encoding == format.ByteStreamSplit && p.field.Width > 0:
		return decodeSplit(&p.values, data, n)
	case encoding == format.DeltaBinaryPacked && (physical == format.Int32 || physical == format.Int64):
		return p.decodeDeltaIntegers(data, n)
	case encoding == format.DeltaLengthByteArray && physical == format.ByteArray:
		return p.decodeDeltaTexts(data, n, false)
	case encoding == format.DeltaByteArray && (physical == format.ByteArray || physical == format.FixedLenByteArray):
		return p.decodeDeltaTexts(data, n, true)
	}
	return fmt.Errorf("it has %v in the encoding %v, which Rondo does not read", p.field.physical, encoding)
}

// decodePlain allows zeros after the values, since fastparquet pads its pages.
func decodePlain(v *columns.Vector, data []byte, n int) (err error) {
	if v.Reset(); v.Width > 0 {
		if n < 0 || len(data)/v.Width < n {
			return errShort
		}
		v.Data, data = append(v.Data, data[:n*v.Width]...), data[n*v.Width:]
	}
	for v.Len() < n {
		var cell []byte
		if cell, data, err = cutPrefixed(data); err != nil {
			return err
		}
		v.Append(cell)
	}
	if slices.ContainsFunc(data, func(c byte) bool { return c != 0 }) {
		return errors.New("it holds more than it claims")
	}
	return nil
}

// decodeSplit reads all the first bytes, then all the second bytes, and so on.
func decodeSplit(v *columns.Vector, data []byte, n int) error {
	if len(data) != n*v.Width {
		return errShort
	}
	v.Data = append(v.Data, data...)
	for place := range v.Width {
		for i, c := range data[place*n : (place+1)*n] {
			v.Data[i*v.Width+place] = c
		}
	}
	return nil
}

// cutPrefixed cuts off as many bytes as the first four say.
func cutPrefixed(data []byte) (part, rest []byte, err error) {
	if len(data) < 4 || int64(binary.LittleEndian.Uint32(data)) > int64(len(data)-4) {
		return nil, nil, errShort
	}
	end := 4 + int(binary.LittleEndian.Uint32(data))
	return data[4:end], data[end:], nil
}
