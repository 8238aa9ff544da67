package points

import (
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// A Matrix has a point in each row. It never changes, and is safe for concurrent use.
type Matrix struct {
	hiddenRows

	rows     int
	values   *chunks // nil until the columns are known
	choice   choice  // of the first file
	path     string  // the first that was given
	options  Options
	warnings []string
	saved    *saved // unless nil, it has the rows, and values has none
}

var _ mat.Matrix = (*Matrix)(nil)

// Dims returns the number of points, and of their dimensions.
func (m *Matrix) Dims() (rows, columns int) { return m.rows, len(m.choice.columns) }

// At returns one value. Like any gonum matrix, it panics if there is no such
// row or column, and also if its file cannot be read.
func (m *Matrix) At(row, column int) float64 {
	if row < 0 || row >= m.rows {
		panic(mat.ErrRowAccess)
	}
	if column < 0 || column >= m.values.width {
		panic(mat.ErrColAccess)
	}
	if m.saved != nil {
		values, err := m.saved.readRows(row, row+1, nil)
		if err != nil {
			panic(err)
		}
		return values[column]
	}
	if m.values.inMemory(row) {
		return m.values.view(row, row+1)[column]
	}
	var value [1]float64
	if err := m.values.read(value[:], m.values.place(row)+int64(column)); err != nil {
		panic(err)
	}
	return value[0]
}

// T returns the transpose, without copying.
func (m *Matrix) T() mat.Matrix { return mat.Transpose{Matrix: m} }

// Names returns the names of the columns, or nil unless each has one of its own.
func (m *Matrix) Names() []string { return slices.Clone(m.choice.names) }

// Warnings says what was left out, or could have been read in another way.
func (m *Matrix) Warnings() []string { return slices.Clone(m.warnings) }

// ReadRows returns the rows from first up to end, one after another. The result
// is the matrix's own memory, which must not be changed or passed back as room,
// or else a copy in room, which is grown if need be. Rows between two adjacent
// multiples of 1,024 are not copied, for up to 8,192 columns, unless the budget is short.
func (m *Matrix) ReadRows(first, end int, room []float64) ([]float64, error) {
	switch err := m.checkRows(first, end); {
	case err != nil:
		return nil, err
	case first == end:
		return room[:0], nil
	case m.saved != nil:
		return m.saved.readRows(first, end, room)
	case m.values.reach(first, end) == end && m.values.inMemory(first):
		return m.values.view(first, end), nil
	}
	size := (end - first) * m.values.width
	room = slices.Grow(room[:0], size)[:size]
	return room, m.values.getRows(first, room)
}

func (m *Matrix) checkRows(first, end int) error {
	if first < 0 || end < first || end > m.rows {
		return fmt.Errorf("there are no rows from %d up to %d among %d points", first, end, m.rows)
	}
	return nil
}

// MoveOut sends all the points to the temporary file, for a job that needs more
// memory than the budget left it. No other call may be under way.
func (m *Matrix) MoveOut(ctx context.Context) error {
	if m.saved != nil {
		return m.saved.moveOut(ctx)
	}
	if m.values == nil {
		return nil
	}
	return m.values.keepWithin(ctx, 0)
}
