package graph

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync"

	"github.com/rondo/rondo/internal/paged"
	"github.com/rondo/rondo/internal/parallel"
	"github.com/rondo/rondo/internal/segment"
	"github.com/rondo/rondo/internal/tile"
)

// Rules say how the edges that were added become the graph's. The zero value
// keeps them as they are.
type Rules struct {
	// Undirected adds the reverse of each edge but a self-loop, before any merging.
	Undirected bool
	// Reverse turns each edge round.
	Reverse bool
	// MergeDuplicates makes one edge of repeats, and adds their weights if they have any.
	MergeDuplicates bool
	// DropSelfLoops leaves out edges from a node to itself. The node stays.
	DropSelfLoops bool
}

// A Builder collects nodes and edges. Its Add methods are for one goroutine;
// to add from several, give each a [Batch]. Adding never fails: Build reports
// what was wrong. The zero value is ready, and keeps the edges as they are.
type Builder struct {
	// Threads is the number of threads that Build and file readers use; 0 means all cores.
	Threads int
	// MergeLabels makes one node of those with the same [Batch.Label], before
	// the Rules apply. Every node must then have a label.
	MergeLabels bool

	rules Rules
	slabs slabPool
	ids   internTable
	texts internTable
	own   *Batch

	limit       *limit // nil if it may hold any amount
	smallIDBits int    // 0 for the most
	held        holdings
	pile        segment.Pile

	mu        sync.Mutex
	batches   []*Batch
	built     bool
	mirroring bool
}

// NewBuilder returns an empty Builder.
func NewBuilder(rules Rules) *Builder { return &Builder{rules: rules} }

func (b *Builder) ownBatch() *Batch {
	if b.own == nil {
		b.own = b.NewBatch()
	}
	return b.own
}

// Rules returns the rules that b was made with.
func (b *Builder) Rules() Rules { return b.rules }

// Add adds an edge, and its two nodes if they are new.
func (b *Builder) Add(source, target string) { b.ownBatch().Add([]byte(source), []byte(target)) }

// AddWeighted adds an edge with a weight, which must pass [CheckWeight].
// Edges added without one then weigh 1.
func (b *Builder) AddWeighted(source, target string, weight float64) {
	b.ownBatch().AddWeighted([]byte(source), []byte(target), weight)
}

// AddNode adds a node, which need not have edges.
func (b *Builder) AddNode(name string) { b.ownBatch().AddNode([]byte(name)) }

// NewBatch returns a Batch that adds to b. Any goroutine may call it.
func (b *Builder) NewBatch() *Batch {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.batches) == 0 {
		b.ids.init()
		b.texts.init()
	}
	batch := &Batch{builder: b, mirrored: b.mirroring, columns: map[segment.Topic]*notes{}}
	b.batches = append(b.batches, batch)
	return batch
}

// Mirror is for a file that lists each undirected edge once. While it is on,
// the Batches that are made treat their edges as [Rules.Undirected] would.
func (b *Builder) Mirror(on bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.mirroring = on
}

// ErrWeight is wrapped by every error about a weight.
var ErrWeight = errors.New("unusable weight")

// Within these limits, sums and quotients of weights cannot overflow, and
// underflow costs nothing that an error bound could show.
const minWeight, maxWeight = 1e-290, 1e290

// CheckWeight accepts 0, and weights from 1e-290 to 1e290.
func CheckWeight(weight float64) error {
	if weight == 0 || weight >= minWeight && weight <= maxWeight {
		return nil
	}
	return weightError(weight)
}

// weightError stands apart so that CheckWeight is inlined.
func weightError(weight float64) error {
	switch {
	case math.IsNaN(weight) || math.IsInf(weight, 0):
		return fmt.Errorf("%w: %v is not a finite number", ErrWeight, weight)
	case weight < 0:
		return fmt.Errorf("%w: %v is negative", ErrWeight, weight)
	default:
		return fmt.Errorf("%w: %v is neither 0 nor between %v and %v", ErrWeight, weight, minWeight, maxWeight)
	}
}

// Build makes the graph, once all adding has ended. It reuses the memory of
// the edges, so it can be called only once.
func (b *Builder) Build(ctx context.Context) (*Graph, error) {
	if b.built {
		return nil, errors.New("a graph.Builder can build only once")
	}
	b.built = true
	b.ownBatch() // so that the tables exist
	defer b.slabs.discardFree()
	defer b.pile.Close()

	g := &Graph{}
	set := tile.Of(g)
	set.Rules, set.Budget = b.rules, b.pile.Budget
	for _, batch := range b.batches {
		if err := batch.finish(); err != nil {
			return nil, err
		}
		set.Weighted = set.Weighted || batch.weighted
	}
	if err := b.build(ctx, set); err != nil {
		return nil, err
	}
	return g, ctx.Err()
}

func (b *Builder) build(ctx context.Context, set *tile.Set) (err error) {
	if b.limit != nil && b.limit.ctx.Err() != nil {
		return context.Cause(b.limit.ctx)
	}
	threads := parallel.Threads(b.Threads)
	if b.pile.Columns, err = listColumns(b.batches); err != nil {
		return err
	}
	numbers, err := b.number(ctx, threads)
	if err != nil {
		return err
	}
	runs := b.takeRuns()
	if b.pile.File == nil && !b.overflows(runs, numbers, set.Weighted) {
		return b.buildInMemory(ctx, threads, set, runs, numbers)
	}
	if err := b.writeSegment(ctx, runs, numbers); err != nil {
		return err
	}
	b.forget()
	b.pile.Threads, b.pile.MergeLabels = threads, b.MergeLabels
	return b.limit.overflow.Finish(ctx, &b.pile, set)
}

func (b *Builder) takeRuns() (runs []run) {
	for _, batch := range b.batches {
		runs, batch.runs = append(runs, batch.runs...), nil
	}
	return runs
}

func (b *Builder) buildInMemory(ctx context.Context, threads int, set *tile.Set, runs []run, numbers *numbering) (err error) {
	if b.hasLabels() {
		if err := numbers.relabel(ctx, threads, b.batches, b.MergeLabels); err != nil {
			return err
		}
	}
	if err := paged.Admit(set.Budget, numbers.names.Count, "nodes"); err != nil {
		return err
	}
	set.Shape, set.Names, set.Labelled = tile.ShapeOf(numbers.names.Count), numbers.names, numbers.labelled
	if set.Columns, err = makeColumns(ctx, b.pile.Columns, numbers, b.batches); err != nil {
		return err
	}
	buckets := newBuckets(&b.slabs, set.Shape, set.Weighted)
	if err := buckets.fill(ctx, threads, runs, numbers, b.rules); err != nil {
		return err
	}
	if err := buckets.makeTiles(ctx, threads, set); err != nil {
		return err
	}
	if err := completeTiles(ctx, threads, set); err != nil {
		return err
	}
	return addLostWeights(ctx, threads, set, numbers, b.batches)
}
