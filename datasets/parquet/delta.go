package parquet

import (
	"encoding/binary"
	"errors"

	"github.com/parquet-go/parquet-go/encoding/delta"
)

// decodeDeltaIntegers works in 64 bits, whose lower half is also right for 32.
func (p *page) decodeDeltaIntegers(data []byte, n int) (err error) {
	if p.deltas[0], _, err = cutDeltas(p.deltas[0], data, n); err != nil {
		return err
	}
	for _, value := range p.deltas[0] {
		if p.values.Width == 4 {
			p.values.Data = binary.LittleEndian.AppendUint32(p.values.Data, uint32(value))
		} else {
			p.values.Data = binary.LittleEndian.AppendUint64(p.values.Data, uint64(value))
		}
	}
	return nil
}

// decodeDeltaTexts reads, if shared, how much of each cell repeats the one
// before; then the lengths of the rest; then those bytes.
func (p *page) decodeDeltaTexts(data []byte, n int, shared bool) (err error) {
	if shared {
		if p.deltas[0], data, err = cutDeltas(p.deltas[0], data, n); err != nil {
			return err
		}
	}
	if p.deltas[1], data, err = cutDeltas(p.deltas[1], data, n); err != nil {
		return err
	}
	var cell []byte
	for i, length := range p.deltas[1] {
		var kept int64
		if shared {
			kept = p.deltas[0][i]
		}
		if kept < 0 || kept > int64(len(cell)) || length < 0 || length > int64(len(data)) ||
			p.values.Width > 0 && kept+length != int64(p.values.Width) {
			return errShort
		}
		cell, data = append(cell[:kept], data[:length]...), data[length:]
		if p.values.Append(cell); len(p.values.Data)>>31 != 0 {
			return errors.New("its text is longer than the limit of 2 GiB")
		}
	}
	return nil
}

// cutDeltas decodes the n integers at the start of data.
func cutDeltas(room []int64, data []byte, n int) (values []int64, rest []byte, err error) {
	if rest, err = skipDeltas(data, n); err != nil {
		return nil, nil, err
	}
	values, err = new(delta.BinaryPackedEncoding).DecodeInt64(room, data[:len(data)-len(rest)])
	return values, rest, err
}

// skipDeltas finds the end of n integers. The decoder does not tell it, and
// would take a false count, or a width or a block that is not there, on trust.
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
