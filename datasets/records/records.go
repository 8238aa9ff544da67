package records

import (
	"context"
	"reflect"
	"slices"
	"unsafe"

	"github.com/rondo/rondo/datasets/internal/cells"
)

// NoHeader is the [Options.Header] of a file whose every line is a row.
const NoHeader = cells.NoHeader

// Options settle what would be guessed about text, and do not apply to Parquet
// or Arrow. The zero value guesses everything.
type Options struct {
	// Delimiter is one ASCII character, or "tab", "space", "comma" or
	// "semicolon". A space stands for any run of spaces and tabs.
	Delimiter string
	// Encoding is a name that browsers know, such as "windows-1252". A
	// byte-order mark overrides it. Without either, bytes stay as they are.
	Encoding string
	// Decimal is "." or ",": the mark that is decimal in 1.250 or 1,250.
	Decimal string
	// Header is the header's line, counted from 1, or [NoHeader].
	Header int
	// Quoted says that quotes enclose cells, as in CSV. Unquoted says that
	// quotes and spaces are part of them, as in Rondo's TSV. With either, an
	// apostrophe before a formula is kept.
	Quoted, Unquoted bool
	// Ragged rows may leave out cells at their end, which then count as empty.
	Ragged bool
}

// A Place is where a record came from.
type Place struct {
	File string
	// Row counts from 1. In text it is the line on which the row starts.
	Row int64
}

// A Table is the rows of some files, each as a T.
type Table[T any] struct {
	cells  cells.Table
	fields []field
	err    error // why T cannot be filled
}

// Of returns the table in files, folders of parts, or standard input ("-").
// T is a struct. Any fault is left for [Table.Splits] to return.
func Of[T any](o Options, paths ...string) *Table[T] {
	t := &Table[T]{cells: cells.Table{Paths: slices.Clone(paths), Options: cells.Options(o), SplitBytes: 8 << 20, SplitRows: 1 << 18}}
	t.fields, t.err = fieldsOf(reflect.TypeFor[T]())
	for _, f := range t.fields {
		t.cells.Wants = append(t.cells.Wants, f.want)
	}
	return t
}

// A Split is some rows of one file.
type Split[T any] struct {
	Name  string // the file's
	Bytes int64  // its share of the stored file; 0 for a pipe

	// Read calls each for every row in order, and returns its first error as
	// it is. For a row that cannot be a T, bad says why but not where; return
	// nil to skip the row. Advance, unless nil, is told of stored bytes read.
	// Splits may be read at once, and again unless they are pipes.
	Read func(ctx context.Context, advance func(bytes int64), each func(at Place, record T, bad error) error) error
}

// Splits cuts the table into pieces, in order, that depend only on the files.
func (t *Table[T]) Splits(ctx context.Context) ([]Split[T], error) {
	if t.err != nil {
		return nil, t.err
	}
	pieces, err := t.cells.Splits(ctx)
	var splits []Split[T]
	for _, piece := range pieces {
		read := func(ctx context.Context, advance func(int64), each func(Place, T, error) error) error {
			if advance == nil {
				advance = func(int64) {}
			}
			return piece.Read(ctx, advance, t.binder(each))
		}
		splits = append(splits, Split[T]{piece.Name, piece.Bytes, read})
	}
	return splits, err
}

func (t *Table[T]) binder(each func(Place, T, error) error) func(*cells.Row) error {
	var record, zero T // every row of a split sets the same fields of record anew
	return func(row *cells.Row) error {
		at := Place{row.File, row.Number}
		if bad := fill(unsafe.Pointer(&record), t.fields, row); bad != nil {
			return each(at, zero, bad)
		}
		return each(at, record, nil)
	}
}
