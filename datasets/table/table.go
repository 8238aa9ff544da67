package table

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"unicode/utf8"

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
	// Optional allows [Rows.Null].
	Optional bool
}

// A Table is columns, and a way to produce their rows.
type Table struct {
	Columns []Column
	// Fill adds the rows in order. It should return any error from [Rows.End].
	Fill func(*Rows) error
	// Threads is the most threads that encode rows; 0 means all cores.
	Threads int
}

// Of returns a table of two columns, with a row for each name and value:
//
//	table.Of("node", "rank", ranks.Top(100)).Save(ctx, "ranks.parquet")
func Of[Name, Value Cell](nameColumn, valueColumn string, pairs iter.Seq2[Name, Value]) Table {
	return OfEach(nameColumn, valueColumn, func(_ context.Context, add func(Name, Value) error) error {
		for name, value := range pairs {
			if err := add(name, value); err != nil {
				return err
			}
		}
		return nil
	})
}

// OfEach is [Of] for pairs whose reading may fail, such as a key/value job's:
//
//	table.OfEach("word", "count", counts.Each).Save(ctx, "counts.csv")
func OfEach[Name, Value Cell](nameColumn, valueColumn string, each func(context.Context, func(Name, Value) error) error) Table {
	fill := func(rows *Rows) error {
		return each(rows.ctx, func(name Name, value Value) error {
			addCell(rows, name)
			addCell(rows, value)
			return rows.End()
		})
	}
	return Table{Columns: []Column{{Name: nameColumn, Kind: kindOf[Name]()}, {Name: valueColumn, Kind: kindOf[Value]()}}, Fill: fill}
}

// A Cell is a type that a column can hold.
type Cell interface{ string | int | int64 | float64 }

func kindOf[C Cell]() Kind {
	var cell C
	switch any(cell).(type) {
	case string:
		return Text
	case float64:
		return Float
	}
	return Integer
}

func addCell[C Cell](rows *Rows, cell C) {
	switch cell := any(cell).(type) {
	case string:
		rows.String(cell)
	case int:
		rows.Integer(int64(cell))
	case int64:
		rows.Integer(cell)
	case float64:
		rows.Float(cell)
	}
}

// Save writes the table in the [FormatOf] its path, and refuses a name that promises
// a format it cannot write, such as .json or .bz2. The file appears whole or not at all.
func (t Table) Save(ctx context.Context, path string) error {
	return output.Write(ctx, path, func(w io.Writer) error { return t.Write(ctx, w, FormatOf(path)) })
}

// Write writes the table to w. With no rows, it writes any header. A cell that
// the format cannot hold is an error that suggests a format that can.
func (t Table) Write(ctx context.Context, w io.Writer, format Format) error {
	if err := cmp.Or(format.Check(), t.check()); err != nil {
		return err
	}
	return output.Compress(w, string(format), func(w io.Writer) error {
		e, err := format.open(w, t)
		if err != nil {
			return err
		}
		return t.encode(ctx, e)
	})
}

func (t Table) check() error {
	if len(t.Columns) == 0 || t.Fill == nil {
		return errors.New("a table needs Columns and Fill")
	}
	names := make(map[string]bool)
	for _, column := range t.Columns {
		switch {
		case column.Kind < Text || column.Kind > Float:
			return fmt.Errorf("the column %q has no valid kind", column.Name)
		case names[column.Name] || column.Name == "" || !utf8.ValidString(column.Name):
			return fmt.Errorf("the column %q needs a name of its own, in UTF-8", column.Name)
		}
		names[column.Name] = true
	}
	return nil
}

func (t Table) encode(ctx context.Context, e encoder) error {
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
