package arrowfile

import (
	"context"
	"slices"

	"github.com/apache/arrow/go/v15/arrow"
	"github.com/apache/arrow/go/v15/arrow/array"

	"github.com/rondo/rondo/datasets/internal/columns"
)

func tableOf(schema *arrow.Schema) (table []columns.Column) {
	for _, f := range schema.Fields() {
		extension, _ := f.Metadata.GetValue("ARROW:extension:name")
		table = append(table, columns.Column{Name: f.Name, Type: typeOf(f.Type, extension)})
	}
	return table
}

func typeOf(t arrow.DataType, extension string) columns.Type {
	width := func() int { return t.(arrow.FixedWidthDataType).BitWidth() / 8 }
	switch t := t.(type) {
	case arrow.ExtensionType:
		return typeOf(t.StorageType(), t.ExtensionName())
	case *arrow.DictionaryType:
		return typeOf(t.ValueType, extension)
	case *arrow.Int8Type, *arrow.Int16Type, *arrow.Int32Type, *arrow.Int64Type:
		return columns.Type{Class: columns.Signed, Width: width()}
	case *arrow.Uint8Type, *arrow.Uint16Type, *arrow.Uint32Type, *arrow.Uint64Type:
		return columns.Type{Class: columns.Unsigned, Width: width()}
	case *arrow.Float16Type, *arrow.Float32Type, *arrow.Float64Type:
		return columns.Type{Class: columns.Float, Width: width()}
	case arrow.DecimalType:
		return columns.Type{Class: columns.Decimal, Width: width(), Scale: int(t.GetScale())}
	case arrow.BinaryDataType:
		return columns.Type{Class: columns.Bytes}
	case *arrow.FixedSizeBinaryType:
		if t.ByteWidth == 16 && extension == "arrow.uuid" {
			return columns.Type{Class: columns.UUID, Width: 16}
		}
		return columns.Type{Class: columns.Bytes}
	case *arrow.Date32Type, *arrow.Date64Type, arrow.TemporalWithUnit:
		return columns.Type{Holds: "dates or times"}
	case *arrow.BooleanType:
		return columns.Type{Class: columns.Boolean, Width: 1, Holds: "booleans"}
	case *arrow.NullType:
		return columns.Type{Class: columns.Null, Holds: "only nulls"}
	}
	return columns.Type{Holds: "nested values, or values of another type"}
}

// A span is some rows of the chosen columns of one record.
type span struct {
	cursors    []cursor
	above      int64 // rows in earlier records
	first, end int64
}

func spanOf(record arrow.Record, chosen []int) (span, error) {
	s := span{end: record.NumRows()}
	for _, at := range chosen {
		column := record.Column(at)
		if int64(column.Len()) != s.end {
			return s, columns.Damaged("a batch claims %d rows, but one of its columns has %d", s.end, column.Len())
		}
		id := column.DataType().ID()
		s.cursors = append(s.cursors, cursor{column, appenderOf(column), id != arrow.DICTIONARY && id != arrow.EXTENSION && id != arrow.BOOL && column.NullN() == 0, 0})
	}
	return s, nil
}

func (s span) read(ctx context.Context, layout *columns.Layout, thread int) error {
	var cursors []columns.Cursor
	for _, c := range s.cursors {
		c.row = int(s.first)
		cursors = append(cursors, &c)
	}
	return layout.Read(ctx, thread, s.above+s.first, s.above+s.end, cursors)
}

type cursor struct {
	column     arrow.Array
	appendCell appender
	plain      bool // the column's own buffer has every cell
	row        int
}

// Next implements [columns.Cursor].
func (c *cursor) Next(v *columns.Vector, n int) (err error) {
	defer func() {
		if recover() != nil {
			err = columns.Damaged("a cell lies outside its column")
		}
	}()
	first := c.row
	if c.row += n; c.plain && v.Width > 0 {
		v.Data = append(v.Data, fixedCells(c.column, v.Width, first, c.row)...)
		return nil
	}
	for row := first; row < c.row; row++ {
		if c.column.IsNull(row) || !c.appendCell(v, row) {
			c.row = row + 1
			return columns.ErrNull
		}
	}
	return nil
}

func fixedCells(column arrow.Array, width, first, end int) []byte {
	data := column.Data()
	return slices.Clip(data.Buffers()[1].Bytes())[(data.Offset()+first)*width : (data.Offset()+end)*width]
}

// An appender appends a row's cell to v, unless that is a null in a dictionary.
type appender func(v *columns.Vector, row int) bool

func appenderOf(column arrow.Array) appender {
	switch a := column.(type) {
	case array.ExtensionArray:
		return appenderOf(a.Storage())
	case *array.Dictionary:
		if a.Len() == 0 {
			return nil // it may have no dictionary
		}
		entries := a.Dictionary()
		appendEntry := appenderOf(entries)
		return func(v *columns.Vector, row int) bool {
			entry := a.GetValueIndex(row)
			return entries.IsValid(entry) && appendEntry(v, entry)
		}
	case *array.Null:
		return func(*columns.Vector, int) bool { return false }
	case *array.Boolean:
		return func(v *columns.Vector, row int) bool {
			if v.Data = append(v.Data, 0); a.Value(row) {
				v.Data[len(v.Data)-1] = 1
			}
			return true
		}
	case interface{ Value(int) string }:
		return func(v *columns.Vector, row int) bool { v.Append([]byte(a.Value(row))); return true }
	case interface{ Value(int) []byte }:
		return func(v *columns.Vector, row int) bool { v.Append(a.Value(row)); return true }
	}
	return func(v *columns.Vector, row int) bool { v.Append(fixedCells(column, v.Width, row, row+1)); return true }
}
