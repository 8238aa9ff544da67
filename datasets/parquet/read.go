package parquet

import (
	"context"
	"io"

	"github.com/parquet-go/parquet-go/format"

	"github.com/rondo/rondo/datasets/internal/columns"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/parallel"
)

// Options overrides what would be guessed. The zero value guesses everything.
type Options struct {
	// Source, Target and Weight are columns, by name or by number from 1.
	// Without Weight, the edges have no weights.
	Source, Target, Weight string
}

// Summary says what ReadEdges made of a file.
type Summary struct {
	Edges   int64
	Guessed string // the columns, in words
}

// ReadEdges adds one edge to b for each row of the file in the first size
// bytes of r, on b's threads. Messages call the file name. After an error, b
// holds some of the edges and should be dropped.
func ReadEdges(ctx context.Context, b *graph.Builder, name string, r io.ReaderAt, size int64, o Options) (Summary, error) {
	if err := columns.Options(o).Validate(); err != nil {
		return Summary{}, err
	}
	summary, err := read(ctx, r, size, columns.Edges(columns.Options(o), b.Threads, b.NewBatch))
	return summary, columns.Locate(name, err)
}

// ReadValues calls each, in order, with the column node of every row and with
// any value: the column rank, or else the only other one. A value is finite and
// not negative. An error from each is returned with the file and the row.
func ReadValues(ctx context.Context, name string, r io.ReaderAt, size int64, each func(name string, value float64, given bool) error) error {
	_, err := read(ctx, r, size, columns.Values(each))
	return columns.Locate(name, err)
}

func read(ctx context.Context, r io.ReaderAt, size int64, choose columns.Chooser) (Summary, error) {
	f, err := open(r, size)
	if err != nil {
		return Summary{}, err
	}
	table := make([]columns.Column, len(f.fields))
	for i, field := range f.fields {
		table[i] = field.Column
	}
	layout, err := choose("Parquet", table)
	if err != nil {
		return Summary{}, err
	}
	spans, chunks := f.spans(layout.Threads()), make([][3]chunk, layout.Threads())
	err = parallel.Each(ctx, layout.Threads(), len(spans), func(thread, i int) error {
		var cursors []columns.Cursor
		s := spans[i]
		for role, column := range layout.Columns {
			c := &chunks[thread][role]
			if err := c.seek(f, f.fields[column], s); err != nil {
				return err
			}
			cursors = append(cursors, c)
		}
		return layout.Read(ctx, thread, s.above+s.first, s.above+s.end, cursors)
	})
	if err != nil {
		return Summary{}, err
	}
	return Summary{Edges: f.NumRows, Guessed: layout.Guessed}, nil
}

// A span is some rows of one row group.
type span struct {
	group      *format.RowGroup
	above      int64 // rows in earlier groups
	first, end int64
}

// spans splits large row groups if there are too few for the threads.
func (f *file) spans(threads int) []span {
	const leastRows = 1 << 16 // each span reads the dictionaries again
	var spans []span
	var above int64
	for i := range f.RowGroups {
		group := &f.RowGroups[i]
		step := max(leastRows, f.NumRows/int64(threads)+1)
		for first := int64(0); first < group.NumRows; first += step {
			spans = append(spans, span{group, above, first, min(first+step, group.NumRows)})
		}
		above += group.NumRows
	}
	return spans
}
