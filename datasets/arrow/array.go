package arrow

import (
	"encoding/binary"
	"sort"

	"github.com/rondo/rondo/datasets/internal/columns"
)

// A shape is a column's type, and how its cells lie in buffers.
type shape struct {
	columns.Type
	slots int          // bytes for each row in the buffer of slots
	index columns.Type // of places in a dictionary; its Width is 0 without one
}

// The slots of cells whose width varies.
const smallOffsets, largeOffsets, views = 4, 8, 16

const (
	extensionKey  = "ARROW:extension:name"
	nestedOrOther = "nested values, or values of another type"
)

func other(holds string) shape { return shape{Type: columns.Type{Holds: holds}} }

func varying(slots int) shape { return shape{Type: columns.Type{Class: columns.Bytes}, slots: slots} }

func fixed(class columns.Class, width int) shape {
	return shape{Type: columns.Type{Class: class, Width: width}}
}

func decimal(width, scale int) shape {
	return shape{Type: columns.Type{Class: columns.Decimal, Width: width, Scale: scale}}
}

func fixedBytes(width int, extension string) shape {
	switch {
	case width <= 0:
		return other(nestedOrOther)
	case width == 16 && extension == "arrow.uuid":
		return fixed(columns.UUID, width)
	}
	return fixed(columns.Bytes, width)
}

func (s shape) hasDictionary() bool { return s.index.Width > 0 }

// entries returns the shape of the dictionary itself.
func (s shape) entries() shape { return shape{Type: s.Type, slots: s.slots} }

// extent counts the parts of a batch that a column of this shape takes.
func (s shape) extent() place {
	switch {
	case s.hasDictionary() || s.Width > 0:
		return place{nodes: 1, buffers: 2}
	case s.slots == views:
		return place{nodes: 1, buffers: 2, views: 1}
	}
	return place{nodes: 1, buffers: 3}
}

// An array is one column of one record.
type array struct {
	shape
	offset, length int
	valid          []byte // a bit for each row; nil if none is null
	rows           []byte // cells, slots or indices
	texts          [][]byte
	dictionary     dictionary
}

// A dictionary is a first array of entries, and any that were added.
type dictionary struct {
	parts []*array
	ends  []int64
}

// with leaves the entries of d as they are, for the arrays that have it.
func (d dictionary) with(part *array) dictionary {
	end := int64(part.length)
	if len(d.ends) > 0 {
		end += d.ends[len(d.ends)-1]
	}
	return dictionary{append(d.parts, part), append(d.ends, end)}
}

func errOutside() error { return columns.Damaged("a cell lies outside its column") }

// check makes sure that the buffers have all the rows.
func (a *array) check() error {
	rows, width := a.offset+a.length, max(a.Width, a.slots)
	if a.hasDictionary() {
		width = a.index.Width
	} else if a.slots == smallOffsets || a.slots == largeOffsets {
		rows++
	}
	if a.length > 0 && (rows > len(a.rows)/width || a.valid != nil && (a.offset+a.length+7)/8 > len(a.valid)) {
		return columns.Damaged("a column claims %d rows, which its buffers cannot hold", a.length)
	}
	return nil
}

// appendTo appends n cells from first on, up to any null.
func (a *array) appendTo(v *columns.Vector, first, n int) error {
	first += a.offset
	if a.valid == nil && a.Width > 0 && !a.hasDictionary() {
		v.Data = append(v.Data, a.rows[first*a.Width:(first+n)*a.Width]...)
		return nil
	}
	for row := first; row < first+n; row++ {
		cell, err := a.cell(row)
		if err != nil {
			return err
		}
		v.Append(cell)
	}
	return nil
}

func (a *array) cell(row int) ([]byte, error) {
	switch {
	case a.valid != nil && a.valid[row/8]>>(row%8)&1 == 0:
		return nil, columns.ErrNull
	case a.hasDictionary():
		return a.dictionary.cell(columns.Integer(a.rows[row*a.index.Width:][:a.index.Width], a.index.Class == columns.Signed))
	case a.Width > 0:
		return a.rows[row*a.Width:][:a.Width], nil
	case a.slots == smallOffsets:
		return a.text(0, int32At(a.rows, row), int32At(a.rows, row+1))
	case a.slots == largeOffsets:
		return a.text(0, wordAt(a.rows, row), wordAt(a.rows, row+1))
	}
	// A view is a length, then 12 bytes of text, or a prefix, a buffer and an offset.
	view := a.rows[row*views:][:views]
	length, start := int32At(view, 0), int32At(view, 3)
	if length >= 0 && length <= 12 {
		return view[4 : 4+length], nil
	}
	return a.text(int32At(view, 2), start, start+length)
}

func (a *array) text(buffer, start, end int64) ([]byte, error) {
	if buffer < 0 || buffer >= int64(len(a.texts)) || start < 0 || end < start || end > int64(len(a.texts[buffer])) {
		return nil, errOutside()
	}
	return a.texts[buffer][start:end], nil
}

func (d *dictionary) cell(index int64) ([]byte, error) {
	i := sort.Search(len(d.ends), func(i int) bool { return d.ends[i] > index })
	if index < 0 || i == len(d.ends) {
		return nil, errOutside()
	}
	part := d.parts[i]
	return part.cell(part.offset + part.length - int(d.ends[i]-index))
}

func int32At(data []byte, i int) int64 { return int64(int32(binary.LittleEndian.Uint32(data[4*i:]))) }

type cursor struct {
	array *array
	row   int
}

// Next implements [columns.Cursor].
func (c *cursor) Next(v *columns.Vector, n int) error {
	c.row += n
	return c.array.appendTo(v, c.row-n, n)
}

func cursorsAt(arrays []*array, row int) []columns.Cursor {
	cursors := make([]columns.Cursor, len(arrays))
	for i, a := range arrays {
		cursors[i] = &cursor{a, row}
	}
	return cursors
}
