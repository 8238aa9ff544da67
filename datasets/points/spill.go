package points

import (
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"sync"
	"sync/atomic"

	"github.com/rondo/rondo/internal/hugemem"
	"github.com/rondo/rondo/internal/paged"
)

// A spill is a temporary file of values, made at the first write. Each row has
// the place there that it has in the matrix, so the rows in memory leave a hole.
type spill struct {
	dir  string
	once sync.Once
	file *paged.Temp
	err  error

	// The rows from settled on may lie column by column within each chunk,
	// since to scatter a column over rows would take a write for each value.
	settled  int
	byColumn atomic.Bool
}

func (s *spill) write(values []float64, place int64) error {
	if len(values) == 0 {
		return nil
	}
	s.once.Do(func() { s.file, s.err = paged.CreateTemp(s.dir) })
	if s.err != nil {
		return s.err
	}
	_, err := s.file.WriteAt(paged.View[byte](values), place*valueBytes)
	return err
}

func (s *spill) read(values []float64, place int64) error {
	if len(values) == 0 {
		return nil
	}
	_, err := s.file.ReadAt(paged.View[byte](values), place*valueBytes)
	return err
}

// place counts the values above a row.
func (c *chunks) place(row int) int64 { return int64(row) * int64(c.width) }

// unsettled returns the rows of a row's chunk that are not settled, whether they exist or not.
func (c *chunks) unsettled(row int) (first, count int) {
	start := row / c.rowsEach * c.rowsEach
	first = max(start, c.settled)
	return first, start + c.rowsEach - first
}

func (c *chunks) spillColumn(row, column int, values []float64) error {
	c.byColumn.Store(true)
	first, count := c.unsettled(row)
	return c.write(values, c.place(first)+int64(column*count+row-first))
}

// settle turns any columns that were spilled into rows. All rows up to end must be whole.
func (c *chunks) settle(ctx context.Context, end int) error {
	defer func() { c.settled = end }()
	if !c.byColumn.Swap(false) {
		return nil
	}
	byColumn, byRow := make([]float64, c.rowsEach*c.width), make([]float64, c.rowsEach*c.width)
	for row := max(c.settled, c.kept*c.rowsEach); row < end && ctx.Err() == nil; row = c.reach(row, end) {
		_, stride := c.unsettled(row)
		rows := byRow[:(c.reach(row, end)-row)*c.width]
		// The last column of the last chunk may end early.
		if err := c.read(byColumn[:stride*c.width], c.place(row)); err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		for i := range len(rows) / c.width {
			for column := range c.width {
				rows[i*c.width+column] = byColumn[column*stride+i]
			}
		}
		if err := c.write(rows, c.place(row)); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// keepWithin moves out the last chunks, which must be settled, until some bytes hold the rest.
func (c *chunks) keepWithin(ctx context.Context, bytes int64) error {
	kept := int(min(int64(c.kept), max(0, bytes)/c.bytesEach()))
	if kept < min(c.inArena, len(c.byNumber)) {
		kept, c.arena = 0, hugemem.Arena[float64]{}
	}
	for number := kept; number < len(c.byNumber); number++ {
		first := number * c.rowsEach
		if err := cmp.Or(ctx.Err(), c.write(c.view(first, c.settled), c.place(first))); err != nil {
			return err
		}
	}
	maps.DeleteFunc(c.byNumber, func(number int, _ []float64) bool { return number >= kept })
	c.kept = kept
	return nil
}
