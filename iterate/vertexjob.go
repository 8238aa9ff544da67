package iterate

import (
	"context"
	"iter"
	"slices"
	"sync"
	"unsafe"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/hugemem"
	"github.com/rondo/rondo/internal/kernel"
	"github.com/rondo/rondo/internal/tile"
	"github.com/rondo/rondo/runtime"
)

// A vertexJob puts programs on a graph into the terms of the round contract.
// A reduce and the next map share one stage, while the block is in the cache.
// The global value, a tally and a partition's state have one program's part
// after another. In the state, that is the values of one tile after another.
type vertexJob[V, G any, T comparable] struct {
	programs []VertexProgram[V, G, T]
	set      *tile.Set
	op       kernel.Op
	weighted bool
	results  func() [][]V
}

// A standing is a program's part of the global value.
type standing[G any] struct {
	global  G
	rounds  int
	stopped bool
}

type vertexScratch struct {
	columns tile.Columns
	folds   tile.Scratch
}

func (s *vertexScratch) columnOf(t *tile.Tile) []float64 {
	return s.columns[t.First%tile.Colours][:t.Len():t.Len()]
}

func newVertexJob[V, G any, T comparable](programs []VertexProgram[V, G, T], g *graph.Graph) *vertexJob[V, G, T] {
	gather := programs[0].Gather
	return &vertexJob[V, G, T]{
		programs: programs,
		set:      tile.Of(g),
		op:       [...]kernel.Op{Sum: kernel.Sum, SumTimesWeight: kernel.Sum, Min: kernel.Min, MinPlusWeight: kernel.Min, Max: kernel.Max}[gather],
		weighted: gather == SumTimesWeight || gather == MinPlusWeight,
		results: sync.OnceValue(func() (results [][]V) {
			for range programs {
				results = append(results, hugemem.Make[V](g.Nodes()))
			}
			return results
		}),
	}
}

func (j *vertexJob[V, G, T]) describe() *runtime.Job {
	width := len(j.programs)
	run, scratchBytes, messagesPerNode := j.run, sizeOf[vertexScratch](), 1
	if width > 1 {
		run, scratchBytes, messagesPerNode = j.runRows, j.rowScratchBytes(), j.rowLength()
	}
	stage := runtime.Stage{TallyBytes: width * sizeOf[T](), Run: j.entered(run), Drive: j.drive}
	job := &runtime.Job{
		Name:         j.programs[0].Name,
		ScratchBytes: scratchBytes,
		Setup:        []runtime.Stage{stage},
		Round:        []runtime.Stage{stage},
		Collect:      j.collect,
		Route:        j.route,
		SlotBytes:    messagesPerNode * sizeOf[float64](),
		Identity:     j.identity(),
		ResultBytes:  int64(j.set.Nodes * width * sizeOf[V]()),
	}
	for _, p := range j.programs {
		job.Global = append(job.Global, bytesOf(&standing[G]{global: p.Global})...)
		if p.Progress != nil {
			job.Progress = j.progress
		}
	}
	for p := range j.set.Partitions() {
		const edgesPerNode = 8 // a node costs about as much as this many edges
		first, end := j.set.Span(p)
		nodes := end - first
		job.Partitions = append(job.Partitions, runtime.Partition{
			StateBytes: nodes * width * sizeOf[V](), MessageBytes: nodes * job.SlotBytes, Work: int64(nodes)*edgesPerNode + int64(j.set.InEdges(p)),
		})
	}
	show := func(first, end int) {
		setPages(job, first, end, func(p int) runtime.Pages { return j.set.Mapped(p) })
	}
	if !j.set.OnDemand() {
		show(0, len(job.Partitions))
		return job
	}
	job.Load = func(ctx context.Context, first, end int) error {
		show(first, end)
		return j.set.Keep(ctx, first, end)
	}
	return job
}

// setPages leaves the partitions outside a range with none.
func setPages(job *runtime.Job, first, end int, of func(p int) runtime.Pages) {
	for p := range job.Partitions {
		if job.Partitions[p].Pages = nil; p >= first && p < end {
			job.Partitions[p].Pages = of(p)
		}
	}
}

func (j *vertexJob[V, G, T]) route(partition int) iter.Seq[[]uint32] {
	return func(yield func([]uint32) bool) {
		defer j.set.Leave(partition)
		for t := range j.tiles(partition) {
			if !yield(t.Far.Sources) {
				return
			}
		}
	}
}

// entered keeps a task's partition, even if another job on the graph loads others meanwhile.
func (j *vertexJob[V, G, T]) entered(run func(context.Context, *runtime.Task) error) func(context.Context, *runtime.Task) error {
	return func(ctx context.Context, task *runtime.Task) error {
		if err := j.set.Enter(task.Partition); err != nil {
			return err
		}
		defer j.set.Exit(task.Partition)
		return run(ctx, task)
	}
}

func (j *vertexJob[V, G, T]) standings(global []byte) []standing[G] {
	return viewAll[standing[G]](global, len(j.programs))
}

// tiles yields those of a partition that have nodes.
func (j *vertexJob[V, G, T]) tiles(partition int) iter.Seq[*tile.Tile] {
	return func(yield func(*tile.Tile) bool) {
		tiles := j.set.Partition(partition)
		for i := 0; i < len(tiles) && tiles[i].Len() > 0 && yield(&tiles[i]); {
			i++
		}
	}
}

// A share is one program's part in a task.
type share[V, G any, T comparable] struct {
	program          *VertexProgram[V, G, T]
	stopped, inPlace bool
	values           []V // of the tiles still to come
	blank, block     Block[V, G, T]
}

func (j *vertexJob[V, G, T]) shares(task *runtime.Task) []share[V, G, T] {
	first, end := j.set.Span(task.Partition)
	shares, standings := make([]share[V, G, T], len(j.programs)), j.standings(task.Global)
	values, tallies := viewAll[V](task.State, (end-first)*len(shares)), viewAll[T](task.Tally, len(shares))
	for i := range shares {
		p, s := &j.programs[i], &standings[i]
		shares[i] = share[V, G, T]{
			program: p,
			stopped: s.stopped,
			inPlace: task.Round > 0 && !s.stopped && p.InPlace != nil && p.InPlace(&s.global),
			values:  values[i*(end-first):],
			blank:   Block[V, G, T]{Round: task.Round, Global: &s.global, Tally: &tallies[i]},
		}
	}
	return shares
}

// run is a task for a program that is alone.
func (j *vertexJob[V, G, T]) run(_ context.Context, task *runtime.Task) error {
	first, end := j.set.Span(task.Partition)
	s, scratch := &j.shares(task)[0], view[vertexScratch](task.Scratch)
	inbox, outbox := viewAll[float64](task.Inbox, j.set.Nodes), viewAll[float64](task.Outbox, end-first)

	// All the far links go first, since tiles share their sources, and would push
	// the near ones out of the cache.
	near := inbox[first:end]
	if task.Round > 0 {
		for t := range j.tiles(task.Partition) {
			column := scratch.columnOf(t)
			tile.Fill(j.op, column)
			t.Far.Gather(j.op, j.weighted, column, inbox, kernel.Streams{}, &scratch.folds)
		}
	}
	if s.inPlace {
		copyCached(outbox, near)
		near = outbox
	} else {
		kernel.Prefetch(near)
	}
	s.blank.sent = kernel.Rows{Values: near, Stride: 1}
	for t := range j.tiles(task.Partition) {
		column := scratch.columnOf(t)
		if task.Round > 0 {
			next := kernel.Streams{unsafe.Pointer(unsafe.SliceData(s.values)), unsafe.Pointer(&t.OutWeight[0])}
			t.Near.Gather(j.op, j.weighted, column, near, next, &scratch.folds)
		}
		if j.step(s, t, column); s.inPlace {
			t.Publish(outbox, column)
		}
	}
	if !s.inPlace {
		tile.PublishAll(j.set.Partition(task.Partition), outbox, &scratch.columns)
	}
	return nil
}

// step takes a program through its next tile. The column comes with what was
// gathered, and leaves with the messages.
func (j *vertexJob[V, G, T]) step(s *share[V, G, T], t *tile.Tile, column []float64) {
	if s.stopped {
		clear(column)
		return
	}
	b := &s.block
	*b = s.blank
	b.Values, b.OutWeights, b.tile = s.values[:t.Len():t.Len()], t.OutWeight, t
	s.values = s.values[t.Len():]
	if b.Round > 0 {
		if s.program.Gather == MinPlusWeight && !j.set.Weighted {
			for i := range column {
				column[i]++
			}
		}
		b.Gathered = column
		s.program.Reduce(b)
	} else if s.program.Start != nil {
		s.program.Start(b)
	}
	b.Gathered, b.Messages = nil, column
	s.program.Map(b)
}

func (j *vertexJob[V, G, T]) drive(_ context.Context, round int, global, tallyBytes []byte) (stop bool, err error) {
	standings, tallies := j.standings(global), make([]T, j.set.Partitions())
	all := viewAll[T](tallyBytes, len(tallies)*len(standings))
	stop = true
	for i := range standings {
		s := &standings[i]
		if s.stopped {
			continue
		}
		for p := range tallies {
			tallies[p] = all[p*len(standings)+i]
		}
		if drive := j.programs[i].Drive; drive != nil {
			s.stopped = drive(round, &s.global, tallies)
		} else {
			var zero T
			s.stopped = round > 0 && !slices.ContainsFunc(tallies, func(t T) bool { return t != zero })
		}
		s.rounds, stop = round, stop && s.stopped
	}
	return stop, nil
}

func (j *vertexJob[V, G, T]) progress(global []byte) (least Progress) {
	standings, found := j.standings(global), false
	for i, p := range j.programs {
		if p.Progress == nil {
			continue
		}
		if progress := p.Progress(&standings[i].global); !found || progress.Done < least.Done {
			least, found = progress, true
		}
	}
	return least
}

func (j *vertexJob[V, G, T]) collect(partition int, _, state []byte) error {
	first, end := j.set.Span(partition)
	values := viewAll[V](state, (end-first)*len(j.programs))
	for _, results := range j.results() {
		for colour := range tile.Colours {
			node, nodes := j.set.Tile(partition*tile.Colours + colour)
			for i, value := range values[:nodes] {
				results[node+i*tile.Colours] = value
			}
			values = values[nodes:]
		}
	}
	return nil
}
