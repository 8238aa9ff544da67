package parquetfile

import (
	"encoding/binary"
	"errors"
)

var errShort = errors.New("it holds less than it claims")

// cutRuns returns the runs that hold n values of width bits in the RLE
// encoding. The decoder would reserve whatever a run claims.
func cutRuns(data []byte, width, n int) ([]byte, error) {
	const padding = 1 << 12 // values; DuckDB fills its last run up to 256
	at := 0
	for n > 0 {
		header, size := binary.Uvarint(data[min(at, len(data)):])
		count, bytes := int(header>>1), (width+7)/8
		if header&1 == 1 { // groups of 8, packed in bits
			count, bytes = 8*count, count*width
		}
		if size <= 0 || header>>32 != 0 || count == 0 || count > n+padding {
			return nil, errShort
		}
		// Some writers leave out the bytes of the padding.
		if at, n = at+size+bytes, n-count; at > len(data) && (header&1 == 0 || at-len(data) > -n*width/8) {
			return nil, errShort
		}
	}
	return append(data, make([]byte, max(0, at-len(data)))...)[:at], nil
}

// skipDeltas finds the end of n integers. The decoder would take a false count,
// or a width or a block that is not there, on trust.
func skipDeltas(data []byte, n int) (rest []byte, err error) {
	varint := func() uint64 {
		value, size := binary.Uvarint(data)
		if size <= 0 {
			err = errShort
		}
		data = data[max(size, 0):]
		return value
	}
	blockValues, parts, count, _ := varint(), varint(), varint(), varint()
	if err != nil || count != uint64(n) || parts == 0 || blockValues < parts || blockValues > maxPageRows {
		return nil, errShort
	}
	partValues := int(blockValues / parts)
	for left := n - 1; left > 0; {
		if varint(); err != nil || parts > uint64(len(data)) {
			return nil, errShort
		}
		widths := data[:parts]
		for data = data[parts:]; left > 0 && len(widths) > 0; left, widths = left-partValues, widths[1:] {
			width := int(widths[0])
			if width > 64 || (min(left, partValues)*width+7)/8 > len(data) {
				return nil, errShort
			}
			data = data[min(partValues*width/8, len(data)):]
		}
	}
	return data, nil
}
