package cells

import (
	"errors"

	"github.com/rondo/rondo/datasets/internal/columns"
	"github.com/rondo/rondo/datasets/internal/rows"
)

// A Row is valid until the next.
type Row struct {
	File string
	// Number is the line in text, and otherwise the row, counted from 1.
	Number int64
	// Bad says why the row has no cells. Reading may go on after it.
	Bad error
	// Cells has one for each Want.
	Cells []Cell

	guessed string
	names   [][]byte
	chosen  []int
}

// Lacks says whether the table has no column for an optional cell.
func (r *Row) Lacks(cell int) bool { return r.chosen[cell] == absent }

// Blame turns the error from a cell into one about the row, like Bad.
func (r *Row) Blame(cell int, err error) error {
	return badRow(describeColumn(r.names, r.chosen[cell])+": ", r.guessed, err)
}

// A Cell is one value, as its file stores it.
type Cell struct {
	data     []byte
	null     bool
	stored   columns.Type
	notation rows.Notation
	room     [48]byte
}

// ErrMissing is wrapped by the error for a null, and for text such as "" or
// "NA" where a number or a boolean is wanted.
var ErrMissing = errors.New("the value is missing")

// Text returns the cell as a text file would spell it. The bytes are the row's.
func (c *Cell) Text() ([]byte, error) {
	switch {
	case c.null:
		return nil, ErrMissing
	case c.stored.Class == columns.Bytes:
		return c.data, nil
	}
	return c.stored.Spell(c.room[:0], c.data), nil
}
