package iterate

import (
	"context"
	"slices"
	"sync"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/hugemem"
	"github.com/rondo/rondo/internal/kernel"
	"github.com/rondo/rondo/internal/tile"
	"github.com/rondo/rondo/runtime"
)

// A vertexJob puts a program on a graph into the terms of the round contract.
// A reduce and the next map share one stage, while the block is in the cache.
// A partition's state is the values of its tiles, one tile after another.
type vertexJob[V, G any, T comparable] struct {
	program VertexProgram[V, G, T]
	set     *tile.Set
	results func() []V
}

type vertexScratch struct {
	gathered, messages [tile.Width]float64
	folds              tile.Scratch
}

func newVertexJob[V, G any, T comparable](p VertexProgram[V, G, T], g *graph.Graph) *vertexJob[V, G, T] {
	results := sync.OnceValue(func() []V { return hugemem.Make[V](g.Nodes()) })
	return &vertexJob[V, G, T]{program: p, set: tile.Of(g), results: results}
}

func (j *vertexJob[V, G, T]) describe() *runtime.Job {
	stage := runtime.Stage{TallyBytes: sizeOf[T](), Run: j.run, Drive: j.drive}
	job := &runtime.Job{
		Name:         j.program.Name,
		Global:       bytesOf(&j.program.Global),
		ScratchBytes: sizeOf[vertexScratch](),
		Setup:        []runtime.Stage{stage},
		Round:        []runtime.Stage{stage},
		Collect:      j.collect,
	}
	if j.program.Progress != nil {
		job.Progress = func(global []byte) Progress { return j.program.Progress(view[G](global)) }
	}
	for p := range j.set.Partitions() {
		const edgesPerNode = 8 // a node costs about as much as this many edges
		first, end := j.set.Span(p)
		nodes := end - first
		partition := runtime.Partition{StateBytes: nodes * sizeOf[V](), MessageBytes: nodes * sizeOf[float64](), Work: int64(nodes) * edgesPerNode}
		for _, t := range j.set.Partition(p) {
			partition.Work += int64(t.Edges())
		}
		job.Partitions = append(job.Partitions, partition)
	}
	return job
}

func (j *vertexJob[V, G, T]) run(_ context.Context, task *runtime.Task) error {
	first, end := j.set.Span(task.Partition)
	values, scratch := viewAll[V](task.State, end-first), view[vertexScratch](task.Scratch)
	inbox, outbox := viewAll[float64](task.Inbox, j.set.Nodes), viewAll[float64](task.Outbox, end-first)
	global := view[G](task.Global)

	near := inbox[first:end]
	if task.Round > 0 && j.program.InPlace != nil && j.program.InPlace(global) {
		copy(outbox, near)
		near = outbox
	}
	b, tiles := new(Block[V, G, T]), j.set.Partition(task.Partition)
	for i := range tiles {
		t := &tiles[i]
		if t.Len() == 0 {
			break
		}
		*b = Block[V, G, T]{Round: task.Round, Global: global, Tally: view[T](task.Tally), Values: values[:t.Len():t.Len()], OutWeights: t.OutWeight, tile: t}
		values = values[t.Len():]
		if task.Round > 0 {
			b.Gathered = j.gather(t, near, inbox, scratch)
			j.program.Reduce(b)
		} else if j.program.Start != nil {
			j.program.Start(b)
		}
		messages := scratch.messages[:t.Len():t.Len()]
		b.Gathered, b.Messages = nil, messages
		j.program.Map(b)
		t.Publish(outbox, messages)
	}
	return nil
}

func (j *vertexJob[V, G, T]) gather(t *tile.Tile, near, all []float64, scratch *vertexScratch) []float64 {
	gather := j.program.Gather
	op := [...]kernel.Op{Sum: kernel.Sum, SumTimesWeight: kernel.Sum, Min: kernel.Min, MinPlusWeight: kernel.Min, Max: kernel.Max}[gather]
	weighted := gather == SumTimesWeight || gather == MinPlusWeight
	gathered := scratch.gathered[:t.Len():t.Len()]
	tile.Fill(op, gathered)
	t.Far.Gather(op, weighted, &scratch.gathered, all, &scratch.folds)
	t.Near.Gather(op, weighted, &scratch.gathered, near, &scratch.folds)
	if gather == MinPlusWeight && !j.set.Weighted {
		for i := range gathered {
			gathered[i]++
		}
	}
	return gathered
}

func (j *vertexJob[V, G, T]) drive(round int, global, tallyBytes []byte) (stop bool, err error) {
	tallies := viewAll[T](tallyBytes, j.set.Partitions())
	if j.program.Drive != nil {
		return j.program.Drive(round, view[G](global), tallies), nil
	}
	var zero T
	return round > 0 && !slices.ContainsFunc(tallies, func(t T) bool { return t != zero }), nil
}

func (j *vertexJob[V, G, T]) collect(partition int, _, state []byte) error {
	first, end := j.set.Span(partition)
	values, results := viewAll[V](state, end-first), j.results()
	for _, t := range j.set.Partition(partition) {
		for i, value := range values[:t.Len()] {
			results[t.First+i*tile.Colours] = value
		}
		values = values[t.Len():]
	}
	return nil
}
