package iterate

import (
	"context"
	"fmt"
	"math"
	"sync"

	"github.com/rondo/rondo/internal/hugemem"
	"github.com/rondo/rondo/internal/paged"
	"github.com/rondo/rondo/internal/seam"
	"github.com/rondo/rondo/runtime"
)

// A denseJob puts a loop on a matrix into the terms of the round contract. The
// global value is the Global and then the model, a tally is the Tally and then
// the sums, and a partition's state is its rows' values.
type denseJob[V, G, T any] struct {
	loop   DenseLoop[V, G, T]
	matrix Matrix
	denseShape
	results func() []V
}

func newDenseJob[V, G, T any](l DenseLoop[V, G, T], m Matrix) *denseJob[V, G, T] {
	rows, columns := m.Dims()
	results := sync.OnceValue(func() []V { return hugemem.Make[V](rows) })
	return &denseJob[V, G, T]{l, m, newDenseShape(rows, columns, headedBytes[T](l.Sums)), results}
}

func (j *denseJob[V, G, T]) describe() *runtime.Job {
	job := &runtime.Job{
		Name:         j.loop.Name,
		Global:       make([]byte, headedBytes[G](len(j.loop.Model))),
		ScratchBytes: (j.loop.Scratch + j.blockRows*j.columns) * floatBytes,
		Round:        []runtime.Stage{{TallyBytes: headedBytes[T](j.loop.Sums), Run: j.run, Drive: j.drive}},
		Collect:      j.collect,
		Identity:     j.identity(),
		ResultBytes:  int64(j.rows * sizeOf[V]()),
	}
	job.Round[0].UsualTallyBytes = j.loop.UsualSums * floatBytes
	global, model := splitHead[G](job.Global, len(j.loop.Model))
	*global = j.loop.Global
	copy(model, j.loop.Model)
	if j.loop.Progress != nil {
		job.Progress = func(global []byte) Progress { return j.loop.Progress(view[G](global)) }
	}
	var remote paged.RemoteRows
	if holder, ok := j.matrix.(seam.Holder[paged.RemoteRows]); ok {
		remote = seam.Of(holder)
	}
	if remote != nil {
		job.Load = func(ctx context.Context, first, end int) error {
			return remote.Hold(ctx, j.start(first), j.start(end))
		}
	}
	for p := range j.partitions {
		first, end := j.span(p)
		job.Partitions = append(job.Partitions, runtime.Partition{StateBytes: (end - first) * sizeOf[V](), Work: int64(end - first)})
		if remote != nil && first < end {
			job.Partitions[p].File, job.Partitions[p].FileBytes = remote.FileOf((first+end)/2), int64((end-first)*j.columns*floatBytes)
		}
	}
	return job
}

func (j *denseJob[V, G, T]) run(ctx context.Context, task *runtime.Task) error {
	start, stop := j.span(task.Partition)
	values := viewAll[V](task.State, stop-start)
	scratch := viewAll[float64](task.Scratch, j.loop.Scratch+j.blockRows*j.columns)
	shared, room := Rows[V, G, T]{Round: task.Round, Scratch: scratch[:j.loop.Scratch:j.loop.Scratch], columns: j.columns}, scratch[j.loop.Scratch:]
	shared.Global, shared.Model = splitHead[G](task.Global, len(j.loop.Model))
	shared.Tally, shared.Sums = splitHead[T](task.Tally, j.loop.Sums)

	rows := new(Rows[V, G, T])
	for first := start; first < stop && ctx.Err() == nil; first += j.blockRows {
		end := min(first+j.blockRows, stop)
		size := (end - first) * j.columns
		numbers, err := j.matrix.ReadRows(first, end, room[:size])
		if err == nil && len(numbers) != size {
			err = fmt.Errorf("got %d numbers, not %d", len(numbers), size)
		}
		if err != nil {
			return fmt.Errorf("reading rows %d to %d: %w", first, end-1, err)
		}
		*rows = shared
		rows.First, rows.Numbers, rows.Values = first, numbers, values[first-start:end-start:end-start]
		j.loop.Map(rows)
	}
	return ctx.Err()
}

func (j *denseJob[V, G, T]) drive(ctx context.Context, round int, global, tallies []byte) (stop bool, err error) {
	totals := &Totals[G, T]{Context: ctx, Round: round, Tallies: make([]T, j.partitions), Sums: make([][]float64, j.partitions)}
	totals.Global, totals.Model = splitHead[G](global, len(j.loop.Model))
	for p := range j.partitions {
		tally, sums := splitHead[T](tallies[p*headedBytes[T](j.loop.Sums):], j.loop.Sums)
		totals.Tallies[p], totals.Sums[p] = *tally, sums
	}
	return j.loop.Drive(totals)
}

func (j *denseJob[V, G, T]) collect(partition int, _, state []byte) error {
	first, end := j.span(partition)
	copy(j.results()[first:end], viewAll[V](state, end-first))
	return nil
}

const floatBytes = 8

// headedBytes is the size of a Head with some numbers after it.
func headedBytes[Head any](numbers int) int {
	return ((sizeOf[Head]()+floatBytes-1)/floatBytes + numbers) * floatBytes
}

func splitHead[Head any](bytes []byte, numbers int) (*Head, []float64) {
	return view[Head](bytes), viewAll[float64](bytes[headedBytes[Head](0):], numbers)
}

// A denseShape cuts rows into blocks, and deals runs of those to partitions.
type denseShape struct{ rows, columns, blockRows, blocks, partitions int }

func newDenseShape(rows, columns, tallyBytes int) denseShape {
	const (
		mostBlockRows, mostBlockBytes   = 1024, 1 << 20
		fewPartitions, mostPartitions   = 32, 4096
		leastTaskBytes, smallTallyBytes = 64 << 10, 32 << 20
	)
	s := denseShape{rows: rows, columns: columns, blockRows: mostBlockRows}
	for s.blockRows > 1 && s.blockRows*columns*floatBytes > mostBlockBytes {
		s.blockRows /= 2
	}
	s.blocks = (rows + s.blockRows - 1) / s.blockRows

	bytes, tallyBytes := rows*columns*floatBytes, max(tallyBytes, 1)
	// With this many, the driver reads as much as one task does.
	balanced := int(math.Sqrt(float64(bytes / tallyBytes)))
	affordable := max(bytes/8, smallTallyBytes) / tallyBytes
	s.partitions = max(1, min(max(balanced, fewPartitions), affordable, mostPartitions, s.blocks, bytes/leastTaskBytes))
	return s
}

func (s denseShape) span(partition int) (first, end int) {
	return s.start(partition), s.start(partition + 1)
}

func (s denseShape) start(partition int) int {
	return min(partition*s.blocks/s.partitions*s.blockRows, s.rows)
}
