package points

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/parallel"
)

// saved is where the rows of an opened matrix are.
type saved struct {
	description
	name   string
	file   files.File
	budget graph.Budget

	holding  sync.Mutex
	held     atomic.Pointer[heldRows]
	movedOut bool
}

// heldRows are a copy of some rows, from first on.
type heldRows struct {
	*Matrix
	first int
}

// HoldRows fetches a range of the rows of a matrix from [OpenSaved], in place of
// any earlier range. They stay in memory within the budget, and the rest of them
// in a temporary file. Any other matrix has all its rows already.
func (m *Matrix) HoldRows(ctx context.Context, first, end int) error {
	s := m.saved
	if err := m.checkRows(first, end); err != nil || s == nil {
		return err
	}
	s.holding.Lock()
	defer s.holding.Unlock()
	if old := s.held.Load(); old != nil {
		if old.first == first && old.rows == end-first {
			return nil
		}
		s.held.Store(nil)
		runtime.GC() // so that the new rows take the place of the old
	}
	if first == end {
		return nil
	}
	values := newChunks(len(s.Chosen), s.budget)
	if values.settled, values.kept = end-first, int(roomForPoints(s.budget, m.rows)/values.bytesEach()); s.movedOut {
		values.kept = 0
	}
	const requests, blocksEach = 8, 16
	step, rooms := blocksEach*s.BlockRows, make([][]float64, readingThreads(s.budget, requests))
	err := parallel.Each(ctx, len(rooms), (end-1)/step-first/step+1, func(worker, i int) error {
		start := (first/step + i) * step
		from := max(first, start)
		rows, err := s.fetch(from, min(end, start+step), &rooms[worker])
		if err != nil {
			return err
		}
		return values.putRows(from-first, rows)
	})
	if err == nil {
		s.held.Store(&heldRows{&Matrix{rows: end - first, values: values}, first})
	}
	return err
}

// place counts the bytes above a row.
func (s *saved) place(row int) int64 { return int64(row) * int64(len(s.Chosen)) * valueBytes }

// fetch reads and checks whole blocks in room, and returns the rows that were asked for.
func (s *saved) fetch(first, end int, room *[]float64) ([]float64, error) {
	width, block := len(s.Chosen), first/s.BlockRows
	from, to := block*s.BlockRows, min(s.Rows, ((end-1)/s.BlockRows+1)*s.BlockRows)
	*room = slices.Grow((*room)[:0], (to-from)*width)[:(to-from)*width]
	if err := s.read(bytesOf(*room), s.place(from)); err != nil {
		return nil, err
	}
	for values := range slices.Chunk(*room, s.BlockRows*width) {
		if checksum(bytesOf(values)) != s.Checksums[block] {
			return nil, s.damaged()
		}
		block++
	}
	return (*room)[(first-from)*width : (end-from)*width], nil
}

func (s *saved) readRows(first, end int, room []float64) ([]float64, error) {
	if held := s.held.Load(); held != nil && first >= held.first && end <= held.first+held.rows {
		return held.ReadRows(first-held.first, end-held.first, room)
	}
	rows, err := s.fetch(first, end, new([]float64))
	return append(room[:0], rows...), err
}

func (s *saved) moveOut(ctx context.Context) error {
	s.movedOut = true
	if held := s.held.Load(); held != nil {
		return held.MoveOut(ctx)
	}
	return nil
}
