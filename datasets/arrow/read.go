package arrow

import (
	"context"
	"errors"
	"io"

	"github.com/apache/arrow/go/v15/arrow"
	"github.com/apache/arrow/go/v15/arrow/arrio"

	"github.com/rondo/rondo/datasets/internal/columns"
	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/input"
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

// ReadEdges adds one edge to b for each row of an IPC file or stream, on b's
// threads. A file is read in place if r is also an [io.ReaderAt] and an
// [io.Seeker], and is otherwise held in memory. Messages call it name. After an
// error, b holds some of the edges and should be dropped.
func ReadEdges(ctx context.Context, b *graph.Builder, name string, r io.Reader, o Options) (Summary, error) {
	if err := columns.Options(o).Validate(); err != nil {
		return Summary{}, err
	}
	summary, err := read(ctx, r, columns.Edges(columns.Options(o), b.Threads, b.NewBatch))
	return summary, columns.Locate(name, err)
}

// ReadValues calls each, in order, with the column node of every row and with
// any value: the column rank, or else the only other one. A value is finite and
// not negative. An error from each is returned with the file and the row.
func ReadValues(ctx context.Context, name string, r io.Reader, each func(name string, value float64, given bool) error) error {
	_, err := read(ctx, r, columns.Values(each))
	return columns.Locate(name, err)
}

func read(ctx context.Context, r io.Reader, choose columns.Chooser) (Summary, error) {
	records, err := open(r)
	if err != nil {
		return Summary{}, explain(err)
	}
	layout, err := choose("Arrow", tableOf(records.Schema()))
	if err != nil {
		return Summary{}, err
	}
	q := &queue{records: records, layout: layout}
	for q.err == nil || len(q.spans) > 0 {
		// One thread decodes the next records while the others take these.
		spans := q.spans
		q.spans = nil
		err := parallel.Each(ctx, layout.Threads(), 1+len(spans), func(thread, i int) error {
			if i == 0 {
				q.fill()
				return nil
			}
			return spans[i-1].read(ctx, layout, thread)
		})
		if err != nil {
			return Summary{}, err
		}
	}
	if q.err != io.EOF { //nolint:errorlint // one that is wrapped means a cut file
		return Summary{}, explain(q.err)
	}
	return Summary{Edges: q.rows, Guessed: layout.Guessed}, nil
}

// A source is one of the library's two readers.
type source interface {
	arrio.Reader
	Schema() *arrow.Schema
}

// A queue is the rows that are decoded and not yet taken.
type queue struct {
	records source
	layout  *columns.Layout
	spans   []span
	rows    int64
	err     error // comes after the spans
}

func (q *queue) fill() {
	defer columns.Recover(&q.err)
	const spanRows = 1 << 15
	for q.err == nil && len(q.spans) < 4*q.layout.Threads() {
		var record arrow.Record
		if record, q.err = q.records.Read(); q.err != nil {
			return
		}
		record.Retain() // past the next Read; the garbage collector frees it
		var all span
		if all, q.err = spanOf(record, q.layout); q.err != nil {
			return
		}
		for first := int64(0); first == 0 || first < all.end; first += spanRows {
			q.spans = append(q.spans, span{all.cursors, q.rows, first, min(first+spanRows, all.end)})
		}
		q.rows += all.end
	}
}

// explain gives the library's errors a remedy.
func explain(err error) error {
	if ours := new(input.Error); errors.As(err, &ours) {
		return err
	}
	return rows.Fault("copy the file again, or write it with only the columns that are needed",
		"the file is damaged, or has a column of a type that Rondo does not read: %w", err)
}
