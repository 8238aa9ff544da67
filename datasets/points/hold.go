package points

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/paged"
	"github.com/rondo/rondo/internal/parallel"
	"github.com/rondo/rondo/internal/seam"
)

// saved is where the rows of an opened matrix are.
type saved struct {
	files  []*savedFile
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

// hiddenRows holds nil unless the matrix was opened.
type hiddenRows = seam.Hidden[paged.RemoteRows]

type remoteRows struct{ *Matrix }

func (m *Matrix) readFrom(s *saved) {
	m.saved, m.hiddenRows = s, seam.Hide[paged.RemoteRows](remoteRows{m})
}

// Hold keeps them in memory within the budget, and the rest of them in a temporary file.
func (m remoteRows) Hold(ctx context.Context, first, end int) error {
	s := m.saved
	if err := m.checkRows(first, end); err != nil {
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
	values := newChunks(m.values.width, s.budget)
	if values.settled, values.kept = end-first, int(roomForPoints(s.budget, m.rows)/values.bytesEach()); s.movedOut {
		values.kept = 0
	}
	const requests, valuesEach = 8, 1 << 19
	step, rooms := max(1, valuesEach/values.width), make([][]float64, readingThreads(s.budget, requests))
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

// fileAt returns the file that has a row, and the rows above that.
func (s *saved) fileAt(row int) (file *savedFile, above int) {
	for _, file = range s.files {
		if row < above+file.Rows {
			break
		}
		above += file.Rows
	}
	return file, above
}

// FileOf returns the first of the paths that were read with the row.
func (m remoteRows) FileOf(row int) string {
	file, _ := m.saved.fileAt(row)
	return file.Path
}

func (s *saved) fetch(first, end int, room *[]float64) ([]float64, error) {
	file, above := s.fileAt(first)
	reach := min(end, above+file.Rows)
	rows, err := file.fetch(first-above, reach-above, room)
	if err != nil || reach == end {
		return rows, err
	}
	more, err := s.fetch(reach, end, new([]float64))
	return append(rows, more...), err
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
