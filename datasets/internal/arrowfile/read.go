// Package arrowfile decodes Arrow IPC files and streams, a batch at a time,
// and checks what they claim before the library reserves memory.
package arrowfile

import (
	"context"
	"errors"
	"io"

	"github.com/apache/arrow/go/v15/arrow"
	"github.com/apache/arrow/go/v15/arrow/arrio"

	"github.com/rondo/rondo/datasets/internal/columns"
	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/parallel"
)

// Read gives every row to the layout that choose returns, on its threads.
func Read(ctx context.Context, r io.Reader, choose columns.Chooser) (rows int64, guessed string, err error) {
	records, err := open(r)
	if err != nil {
		return 0, "", explain(err)
	}
	layout, err := choose("Arrow", tableOf(records.Schema()))
	if err != nil {
		return 0, "", err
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
			return 0, "", err
		}
	}
	if q.err != io.EOF { //nolint:errorlint // one that is wrapped means a cut file
		return 0, "", explain(q.err)
	}
	return q.rows, layout.Guessed, nil
}

// ReadRecord is [Read] for one record, on one thread.
func ReadRecord(record arrow.Record, choose columns.Chooser) error {
	layout, err := choose("Arrow", tableOf(record.Schema()))
	if err != nil {
		return err
	}
	all, err := spanOf(record, layout.Columns)
	if err != nil {
		return err
	}
	return all.read(context.Background(), layout, 0)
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
		if all, q.err = spanOf(record, q.layout.Columns); q.err != nil {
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
