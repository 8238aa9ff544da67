package table

import (
	"context"
	"fmt"
	"io"

	"github.com/rondo/rondo/internal/output"
)

// A Kind is the type of a column's cells.
type Kind int

// The kinds of column.
const (
	Text Kind = iota
	Integer
	Float
)

// A Column is one part of each row.
type Column struct {
	Name string
	Kind Kind
}

// A Table is columns, and a way to produce their rows.
type Table struct {
	Columns []Column
	// Fill adds the rows in order. It should return any error from [Rows.End].
	Fill func(*Rows) error
	// Threads is the most threads that encode rows; 0 means all cores.
	Threads int
}

// Save writes the table in the [FormatOf] its path. The file appears whole or not at all.
func (t Table) Save(ctx context.Context, path string) error {
	return output.Write(path, func(w io.Writer) error { return t.Write(ctx, w, FormatOf(path)) })
}

// Write writes the table to w. With no rows, it writes any header.
func (t Table) Write(ctx context.Context, w io.Writer, format Format) error {
	for _, column := range t.Columns {
		if column.Kind < Text || column.Kind > Float {
			return fmt.Errorf("the column %q has no valid kind", column.Name)
		}
	}
	e, err := format.open(w, t)
	if err != nil {
		return err
	}
	rows := &Rows{ctx: ctx, encoder: e, batch: newBatch(t.Columns)}
	if err := t.Fill(rows); err != nil {
		return err
	}
	if err := rows.flush(); err != nil {
		return err
	}
	return e.close()
}

// An encoder writes one format. It keeps nothing of a batch.
type encoder interface {
	encode(ctx context.Context, b *batch) error
	close() error
}
