package parquet

import (
	"encoding/binary"
	"errors"
	"slices"
)

// A run is count values of the RLE encoding: one value repeated, or all of them
// packed in bits.
type run struct {
	count  int
	packed bool
	data   []byte
}

// eachRun visits the runs that hold the first n values, each width bits wide.
func eachRun(data []byte, width, n int, visit func(run)) error {
	for n > 0 {
		header, size := binary.Uvarint(data)
		if size <= 0 || header>>32 != 0 {
			return errShort
		}
		data = data[size:]
		r := run{count: min(int(header>>1), n), packed: header&1 == 1}
		if size = (width + 7) / 8; r.packed {
			r.count = min(8*r.count, n)
			size = (r.count*width + 7) / 8
		}
		if size > len(data) {
			return errShort
		}
		r.data, data, n = data[:size], data[size:], n-r.count
		visit(r)
	}
	return nil
}

// countPresent reads definition levels. It counts the rows before the first
// null, and all that are not null.
func countPresent(levels []byte, rows int) (leading, all int, err error) {
	seen := 0
	count := func(n int, present bool) {
		if seen += n; present {
			if all += n; all == seen {
				leading = all
			}
		}
	}
	err = eachRun(levels, 1, rows, func(r run) {
		if !r.packed {
			count(r.count, r.data[0] != 0)
			return
		}
		for i := range r.count {
			count(1, r.data[i/8]>>(i%8)&1 == 1)
		}
	})
	return leading, all, err
}

// decodeIndices appends n places in a dictionary.
func decodeIndices(indices []uint32, data []byte, n int) ([]uint32, error) {
	if len(data) == 0 || data[0] > 32 {
		return nil, errors.New("its indices have no valid width")
	}
	width := int(data[0])
	if err := eachRun(data[1:], width, n, func(run) {}); err != nil {
		return nil, err
	}
	indices = slices.Grow(indices, n)
	err := eachRun(data[1:], width, n, func(r run) {
		values := indices[len(indices) : len(indices)+r.count]
		indices = indices[:len(indices)+r.count]
		if r.packed {
			unpackBits(values, r.data, width)
			return
		}
		value := uint32(wordAt(r.data, 0))
		for i := range values {
			values[i] = value
		}
	})
	return indices, err
}

func unpackBits(values []uint32, data []byte, width int) {
	mask := uint64(1)<<width - 1
	for i := range values {
		bit := uint(i * width)
		values[i] = uint32(wordAt(data, bit/8) >> (bit % 8) & mask)
	}
}

// wordAt reads 8 bytes, with zeros for any past the end.
func wordAt(data []byte, at uint) uint64 {
	if data = data[at:]; len(data) < 8 {
		var padded [8]byte
		copy(padded[:], data)
		data = padded[:]
	}
	return binary.LittleEndian.Uint64(data)
}
