package columns

import (
	"encoding/binary"
	"slices"
)

// A Vector is the bytes of some cells of one column.
type Vector struct {
	Width int // of each cell; 0 if it varies
	Data  []byte
	Ends  []int // of the cells in Data, if their width varies
}

// Len returns the number of cells.
func (v *Vector) Len() int {
	if v.Width > 0 {
		return len(v.Data) / v.Width
	}
	return len(v.Ends)
}

// At returns one cell.
func (v *Vector) At(i int) []byte {
	switch {
	case v.Width > 0:
		return v.Data[i*v.Width : (i+1)*v.Width]
	case i == 0:
		return v.Data[:v.Ends[0]]
	}
	return v.Data[v.Ends[i-1]:v.Ends[i]]
}

// Reset empties v, and keeps its memory.
func (v *Vector) Reset() { v.Data, v.Ends = v.Data[:0], v.Ends[:0] }

// Append adds a copy of a cell.
func (v *Vector) Append(cell []byte) {
	if v.Data = append(v.Data, cell...); v.Width == 0 {
		v.Ends = append(v.Ends, len(v.Data))
	}
}

// AppendRange adds the cells of other from first up to end.
func (v *Vector) AppendRange(other *Vector, first, end int) {
	if v.Width > 0 {
		v.Data = append(v.Data, other.Data[first*v.Width:end*v.Width]...)
		return
	}
	if first == end {
		return
	}
	start := other.Ends[first] - len(other.At(first))
	ends, shift := v.Ends, len(v.Data)-start
	for _, cellEnd := range other.Ends[first:end] {
		ends = append(ends, cellEnd+shift)
	}
	v.Data, v.Ends = append(v.Data, other.Data[start:other.Ends[end-1]]...), ends
}

// Gather adds the cells of a dictionary at indices, which must lie within it.
func (v *Vector) Gather(dictionary *Vector, indices []int32) {
	if v.Width != 4 && v.Width != 8 {
		for _, i := range indices {
			v.Append(dictionary.At(int(i)))
		}
		return
	}
	// A call to copy each id would cost more than the rest of its reading.
	data := slices.Grow(v.Data, v.Width*len(indices))
	for _, i := range indices {
		if v.Width == 4 {
			data = binary.NativeEndian.AppendUint32(data, binary.NativeEndian.Uint32(dictionary.Data[4*int(i):]))
		} else {
			data = binary.NativeEndian.AppendUint64(data, binary.NativeEndian.Uint64(dictionary.Data[8*int(i):]))
		}
	}
	v.Data = data
}
