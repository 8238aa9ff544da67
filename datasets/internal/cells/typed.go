package cells

import (
	"context"
	"errors"
	"slices"

	"github.com/rondo/rondo/datasets/internal/columns"
	"github.com/rondo/rondo/datasets/internal/rows"
)

// stepRows are decoded at once. Few, since each cell may be large.
const stepRows = 256

// A typedReader turns the columns of Parquet or Arrow into rows.
type typedReader struct {
	row     Row
	columns []int // those that are read
	cells   []int // the cell that each of them fills
	vectors []columns.Vector
	nulls   [][stepRows]bool
	each    func(*Row) error
}

func newTypedReader(row Row, table []columns.Column, wants []Want, each func(*Row) error) (*typedReader, error) {
	t := &typedReader{row: row, nulls: make([][stepRows]bool, len(wants)), each: each}
	t.row.names = columns.NamesOf(table)
	var err error
	if t.row.chosen, err = choose(wants, t.row.names); err != nil {
		return nil, err
	}
	t.row.Cells = make([]Cell, len(wants))
	for i, at := range t.row.chosen {
		if at == absent {
			continue
		}
		if holds := misfitOf(table[at].Type, wants[i].Kind); holds != "" {
			return nil, rows.Fault("give the field another type or column, or write the file with this column as text",
				"%s holds %s, which its field cannot take", describeColumn(t.row.names, at), holds)
		}
		t.row.Cells[i].stored = table[at].Type
		t.columns, t.cells = append(t.columns, at), append(t.cells, i)
		t.vectors = append(t.vectors, columns.Vector{Width: table[at].Width})
	}
	return t, nil
}

// misfitOf says what a column holds, if no cell of it could be of a kind.
func misfitOf(t columns.Type, kind Kind) string {
	switch {
	case t.Class == columns.UUID && kind != Text:
		return "UUIDs"
	case t.Class == columns.Other, t.Class == columns.Boolean && kind != Text && kind != Boolean:
		return t.Holds
	}
	return ""
}

func (t *typedReader) read(ctx context.Context, cursors []columns.Cursor, count int64) error {
	for ; count > 0; count -= stepRows {
		if err := ctx.Err(); err != nil {
			return err
		}
		step := int(min(count, stepRows))
		for i, cursor := range cursors {
			if err := fill(&t.vectors[i], t.nulls[i][:step], cursor); err != nil {
				return err
			}
		}
		for at := range step {
			t.row.Number++
			for i, cell := range t.cells {
				t.row.Cells[cell].data, t.row.Cells[cell].null = t.vectors[i].At(at), t.nulls[i][at]
			}
			if err := t.each(&t.row); err != nil {
				return err
			}
		}
	}
	return nil
}

// fill gives each null a cell too, so that the columns stay in step.
func fill(v *columns.Vector, nulls []bool, cursor columns.Cursor) error {
	const widest = 1 << 20 // the width is only a claim, and no page backs that of a null
	v.Reset()
	clear(nulls)
	for v.Len() < len(nulls) {
		if err := cursor.Next(v, len(nulls)-v.Len()); !errors.Is(err, columns.ErrNull) {
			return err
		}
		if v.Width > widest {
			return rows.Fault("write the column with values of varying size", "a column has a fixed size above the limit of %d MiB", widest>>20)
		}
		nulls[v.Len()] = true
		v.Append(nil)
		v.Data = slices.Grow(v.Data, v.Width)[:len(v.Data)+v.Width]
	}
	return nil
}
