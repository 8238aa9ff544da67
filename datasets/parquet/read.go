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
	summary, err := readEdges(ctx, b, r, size, columns.Options(o))
	return summary, columns.Locate(name, err)
}

func readEdges(ctx context.Context, b *graph.Builder, r io.ReaderAt, size int64, o columns.Options) (Summary, error) {
	f, err := open(r, size)
	if err != nil {
		return Summary{}, err
	}
	table := make([]columns.Column, len(f.fields))
	for i, field := range f.fields {
		table[i] = field.Column
	}
	layout, err := columns.OfTyped("Parquet", table, o)
	if err != nil {
		return Summary{}, err
	}
	workers := make([]*worker, parallel.Threads(b.Threads))
	spans := f.spans(len(workers))
	err = parallel.Each(ctx, len(workers), len(spans), func(i, span int) error {
		if workers[i] == nil {
			workers[i] = newWorker(f, layout, b)
		}
		return workers[i].read(ctx, spans[span])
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

type worker struct {
	adder  *columns.Adder
	chunks []*chunk
}

func newWorker(f *file, layout *columns.Layout, b *graph.Builder) *worker {
	w := &worker{adder: layout.NewAdder(b.NewBatch())}
	for _, column := range layout.Columns {
		w.chunks = append(w.chunks, newChunk(f, f.fields[column]))
	}
	return w
}

func (w *worker) read(ctx context.Context, s span) error {
	var cursors []columns.Cursor
	for _, c := range w.chunks {
		if err := c.seek(s); err != nil {
			return err
		}
		cursors = append(cursors, c)
	}
	return w.adder.Add(ctx, s.above+s.first, s.above+s.end, cursors)
}
