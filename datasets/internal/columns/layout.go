package columns

import (
	"context"
	"errors"
	"fmt"

	"github.com/rondo/rondo/internal/input"
)

// A Cursor steps through the cells of one column.
type Cursor interface {
	// Next appends exactly n cells to v, or those before a null: then it
	// passes over the null and returns [ErrNull].
	Next(v *Vector, n int) error
}

// ErrNull is how a [Cursor] stops at a null.
var ErrNull = errors.New("a null")

// A Chooser says which columns of a table are read, and what for. Format is
// the file's, in words.
type Chooser func(format string, table []Column) (*Layout, error)

// A Layout is the chosen columns of a typed table, and the use of their rows.
type Layout struct {
	Columns []int // counted from 0
	Guessed string
	types   []Type
	workers []worker
	newUse  func() use
	null    func(role int) *input.Error
}

// A use takes the first rows of some cells, up to any that is bad.
type use func(cells []Vector, rows int) (badRow int, fault *input.Error)

type worker struct {
	use   use
	cells []Vector
}

// stepRows is few enough for the cells to stay in the cache.
const stepRows = 2048

// Threads returns how many may call Read at once, each with its own number.
func (l *Layout) Threads() int { return len(l.workers) }

// Read takes the rows from first up to end, counted from 0, with a cursor at
// first for each of the columns. Its error is about the first bad row.
func (l *Layout) Read(ctx context.Context, thread int, first, end int64, cursors []Cursor) error {
	w := &l.workers[thread]
	if w.use == nil {
		w.use = l.newUse()
		for _, t := range l.types {
			w.cells = append(w.cells, Vector{Width: t.Width})
		}
	}
	for ; first < end; first += stepRows {
		if err := ctx.Err(); err != nil {
			return err
		}
		step := int(min(stepRows, end-first))
		good, fault := step, (*input.Error)(nil)
		for role, cursor := range cursors {
			v := &w.cells[role]
			v.Reset()
			if err := cursor.Next(v, step); err != nil && !errors.Is(err, ErrNull) {
				return err
			}
			if v.Len() < good {
				good, fault = v.Len(), l.null(role)
			}
		}
		if row, bad := w.use(w.cells, good); bad != nil {
			good, fault = row, bad
		}
		if fault != nil {
			fault.Err, fault.Guessed = fmt.Errorf("row %d: %w", first+int64(good)+1, fault.Err), l.Guessed
			return fault
		}
	}
	return nil
}
