package iterate

import (
	"context"
	"iter"
	"math/bits"
	"sync"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/hugemem"
	"github.com/rondo/rondo/internal/paged"
	"github.com/rondo/rondo/internal/tile"
	"github.com/rondo/rondo/runtime"
)

// A partJob puts a program on a graph into the terms of the round contract. A
// partition's state is its active set, and then its values.
type partJob[V, M, G, T any] struct {
	program PartProgram[V, M, G, T]
	set     *tile.Set
	threads int
	// The partitions from first on have these lists.
	first   int
	in, out []tile.Neighbours
	results func() []V
}

func newPartJob[V, M, G, T any](p PartProgram[V, M, G, T], g *graph.Graph, threads int) *partJob[V, M, G, T] {
	return &partJob[V, M, G, T]{program: p, set: tile.Of(g), threads: threads, results: sync.OnceValue(func() []V { return hugemem.Make[V](g.Nodes()) })}
}

// load derives the lists of a range of partitions, and tells the job of them.
func (j *partJob[V, M, G, T]) load(ctx context.Context, job *runtime.Job, first, end int) (err error) {
	j.first, j.in, j.out = first, nil, nil
	if j.set.OnDemand() && j.program.Lists&bothLists != 0 {
		if err := j.set.Keep(ctx, first, end); err != nil {
			return err
		}
	}
	// The pass for the out-lists also brings what the in-lists need of other partitions.
	if j.out, err = j.listsOf(ctx, j.program.Lists&^graph.InLists, first, end); err != nil {
		return err
	}
	if j.in, err = j.listsOf(ctx, j.program.Lists&^graph.OutLists, first, end); err != nil {
		return err
	}
	for i := range j.in {
		job.ScratchBytes = max(job.ScratchBytes, 8*j.program.ScratchPerLink*(j.in[i].Longest+j.out[i].Longest))
	}
	setPages(job, first, end, func(p int) runtime.Pages { return paged.Spans{j.in[p-first].Span, j.out[p-first].Span} })
	return nil
}

const bothLists = graph.InLists | graph.OutLists

// listsOf takes at most one direction. It hides what was not asked for, so that
// a job cannot come to depend on what an earlier one has derived.
func (j *partJob[V, M, G, T]) listsOf(ctx context.Context, lists graph.Lists, first, end int) ([]tile.Neighbours, error) {
	shown := make([]tile.Neighbours, end-first)
	if lists&bothLists == 0 {
		return shown, nil
	}
	derived, err := j.set.Neighbours(ctx, j.threads, first, end, lists&graph.OutLists != 0, lists&graph.ListWeights != 0)
	for i := range derived {
		if shown[i] = derived[i]; lists&graph.ListWeights == 0 {
			shown[i].Weights = nil
		}
	}
	return shown, err
}

func (j *partJob[V, M, G, T]) describe(ctx context.Context) (*runtime.Job, error) {
	stage := runtime.Stage{TallyBytes: sizeOf[T](), Sparse: j.isSparse, Run: j.run}
	if drive := j.program.Drive; drive != nil {
		stage.Drive = func(_ context.Context, round int, global, tallies []byte) (bool, error) {
			return drive(round, view[G](global), viewAll[T](tallies, j.set.Partitions())), nil
		}
	}
	job := &runtime.Job{
		Name: j.program.Name, Global: bytesOf(&j.program.Global), Identity: j.identity(),
		Setup: []runtime.Stage{stage}, Round: []runtime.Stage{stage}, Collect: j.collect, ResultBytes: int64(j.set.Nodes * sizeOf[V]()),
	}
	if j.program.Progress != nil {
		job.Progress = func(global []byte) Progress { return j.program.Progress(view[G](global)) }
	}
	if slotBytes := j.program.Width * sizeOf[M](); j.program.Reads&bothLists != 0 && slotBytes > 0 {
		job.Route, job.SlotBytes = j.route, slotBytes
	}
	for p := range j.set.Partitions() {
		first, end := j.set.Span(p)
		nodes := end - first
		job.Partitions = append(job.Partitions, runtime.Partition{
			StateBytes:   sizeOf[activeSet]() + nodes*sizeOf[V](),
			MessageBytes: (nodes*j.program.Width*sizeOf[M]() + 7) &^ 7, // only the last has any padding
			Work:         int64(nodes),
		})
	}
	if j.set.OnDemand() {
		job.Load = func(ctx context.Context, first, end int) error { return j.load(ctx, job, first, end) }
	} else if err := j.load(ctx, job, 0, len(job.Partitions)); err != nil {
		return nil, err
	}
	for p := range job.Partitions {
		job.Partitions[p].Work += int64(j.links(p))
	}
	return job, nil
}

// links counts those in a partition's lists. On demand only the in-links are known, so they stand for the out-links too.
func (j *partJob[V, M, G, T]) links(p int) int {
	if j.set.OnDemand() {
		return bits.OnesCount8(uint8(j.program.Lists&bothLists)) * j.set.InEdges(p)
	}
	return len(j.in[p].Nodes) + len(j.out[p].Nodes)
}

func (j *partJob[V, M, G, T]) route(partition int) iter.Seq[[]uint32] {
	return func(yield func([]uint32) bool) {
		list := func(side graph.Lists, lists *tile.Neighbours) bool {
			defer lists.Span.Drop()
			return j.program.Reads&side == 0 || yield(lists.Nodes)
		}
		_ = list(graph.InLists, &j.in[partition-j.first]) && list(graph.OutLists, &j.out[partition-j.first])
	}
}

func (j *partJob[V, M, G, T]) isSparse(global []byte) bool {
	return j.program.Dense == nil || !j.program.Dense(view[G](global))
}

func (j *partJob[V, M, G, T]) values(partition int, state []byte) (first int, values []V) {
	first, end := j.set.Span(partition)
	return first, viewAll[V](state[sizeOf[activeSet]():], end-first)
}

func (j *partJob[V, M, G, T]) run(_ context.Context, task *runtime.Task) error {
	p, _ := (*task.Cache).(*Part[V, M, G, T])
	if p == nil {
		p = &Part[V, M, G, T]{post: newPost[M](j.set.Shape)}
		*task.Cache = p
	}
	if len(task.Scratch) > 0 {
		p.Scratch = viewAll[uint64](task.Scratch, len(task.Scratch)/8)
	}
	p.Round, p.Global, p.Tally = task.Round, view[G](task.Global), view[T](task.Tally)
	p.First, p.Values = j.values(task.Partition, task.State)
	p.Messages, p.Published = nil, viewAll[M](task.Inbox, j.set.Nodes*j.program.Width)
	if len(task.Outbox) > 0 {
		p.Messages = viewAll[M](task.Outbox, len(p.Values)*j.program.Width)
	}
	p.in, p.out, p.active = j.in[task.Partition-j.first], j.out[task.Partition-j.first], view[activeSet](task.State)
	p.post.host = task.Host

	j.program.Step(p)
	p.post.flush()
	task.Awake = !p.active.isEmpty()
	return nil
}

func (j *partJob[V, M, G, T]) collect(partition int, _, state []byte) error {
	first, values := j.values(partition, state)
	copy(j.results()[first:], values)
	return nil
}
