// Package parquetfile decodes chosen columns of a Parquet file, a page at a
// time, and checks what the file claims before it reserves memory.
package parquetfile

import (
	"context"
	"io"

	"github.com/parquet-go/parquet-go/format"

	"github.com/rondo/rondo/datasets/internal/columns"
	"github.com/rondo/rondo/internal/parallel"
)

// Read gives every row to the layout that choose returns, on its threads.
func Read(ctx context.Context, r io.ReaderAt, size int64, choose columns.Chooser) (rows int64, guessed string, err error) {
	f, err := Open(r, size)
	if err != nil {
		return 0, "", err
	}
	layout, err := choose("Parquet", f.Columns())
	if err != nil {
		return 0, "", err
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
		return 0, "", err
	}
	return f.NumRows, layout.Guessed, nil
}

// A span is some rows of one row group.
type span struct {
	group      *format.RowGroup
	above      int64 // rows in earlier groups
	first, end int64
}

// spans splits large row groups if there are too few for the threads.
func (f *File) spans(threads int) []span {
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
