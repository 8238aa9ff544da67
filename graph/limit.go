package graph

import (
	"cmp"
	"context"
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/rondo/rondo/internal/assemble"
	"github.com/rondo/rondo/internal/parallel"
	"github.com/rondo/rondo/internal/seam"
	"github.com/rondo/rondo/internal/segment"
	"github.com/rondo/rondo/internal/tile"
)

// An Overflow builds, in temporary files, a graph that does not fit in its
// [Budget]. The package jobs/build has one.
type Overflow interface{ seam.Holder[segment.Overflow] }

// Limit sets a budget, before any adding, and lowers Threads if that is small.
// Without an overflow, the graph is built in memory whatever its size.
//
// Add within the context that it returns: if a temporary file fails, that ends,
// with the failure as its [context.Cause]. Call release once done with b.
func (b *Builder) Limit(ctx context.Context, budget Budget, overflow Overflow) (_ context.Context, release func()) {
	b.pile.Budget = budget
	if budget.Memory <= 0 || overflow == nil {
		return ctx, func() {}
	}
	jobs := seam.Of(overflow)
	l := &limit{overflow: jobs, segmentBytes: jobs.SegmentBytes(budget)}
	l.ctx, l.fail = context.WithCancelCause(ctx)
	const threadBytes = 16 << 20 // several times a reader's buffers, as a rule
	b.Threads = int(max(1, min(int64(parallel.Threads(b.Threads)), budget.Memory/threadBytes)))
	// Each thread has a bitmap, and numbering takes three more. They get an eighth.
	ids := budget.Memory / int64(b.Threads+3)
	b.limit, b.smallIDBits = l, min(mostSmallIDBits, bits.Len64(uint64(ids|2))-1)
	b.slabs.thrifty = budget.Memory < 256<<20
	return l.ctx, func() {
		l.fail(nil)
		b.pile.Close()
	}
}

// A limit has a Builder seal what it holds as a segment, whenever that grows too large.
type limit struct {
	ctx          context.Context
	fail         context.CancelCauseFunc
	overflow     segment.Overflow
	segmentBytes int64
	// gate is shared while a Batch changes anything but its waiting lists, and held alone to seal.
	gate sync.RWMutex
}

// holdings count what the batches hold.
type holdings struct {
	edges, other atomic.Int64 // bytes
	smallIDs     atomic.Int64 // each once for each batch that has met it
	smallBits    atomic.Uint64
}

// enter comes before keys of a space are added. The first of a space can make all
// that are held dearer to number, and then those are sealed without it.
func (t *Batch) enter(space keySpace) {
	b := t.builder
	if b.limit == nil {
		return
	}
	if b.limit.gate.RLock(); b.isFull(space) {
		b.limit.gate.RUnlock()
		b.sealIfFull(space)
		b.limit.gate.RLock()
	}
	if !t.counted {
		const roomBytes = 64 << 10 // for its lookups and its open slab
		b.held.other.Add(roomBytes)
		t.counted = true
	}
}

func (t *Batch) enterWithIDs(ids []int64) {
	if t.builder.limit != nil && !t.isSmall(unionOf(ids)) {
		t.enter(largeIDs)
	} else {
		t.enter(smallIDs)
	}
}

func (t *Batch) leave() {
	b := t.builder
	if b.limit == nil {
		return
	}
	full := b.isFull(smallIDs)
	if b.limit.gate.RUnlock(); full {
		b.sealIfFull(smallIDs)
	}
}

func (b *Builder) sealIfFull(coming keySpace) {
	b.limit.gate.Lock()
	defer b.limit.gate.Unlock()
	if b.isFull(coming) { // or another has come first
		if err := b.seal(b.limit.ctx); err != nil {
			b.limit.fail(err)
		}
	}
}

func (b *Builder) isFull(coming keySpace) bool {
	return b.held.edges.Load()+b.bytesBesideEdges(coming) > b.limit.segmentBytes
}

// bytesBesideEdges is the most that it takes to add a little more, and then number the nodes.
func (b *Builder) bytesBesideEdges(coming keySpace) int64 {
	const idBytes, sortedIDBytes, sortedTextBytes = 8, 40, 104
	large, named := b.ids.count.Load(), b.texts.count.Load()
	span := int64(1) << bits.Len64(b.held.smallBits.Load())
	keys, keyBytes := min(b.held.smallIDs.Load(), span)+large+named, int64(idBytes)
	if named > 0 || coming == texts {
		keyBytes = sortedTextBytes
	} else if large > 0 || coming == largeIDs {
		keyBytes = sortedIDBytes
	}
	// The hash tables are gone before the sort starts.
	tables := max(b.ids.slotBytes.Load()+b.texts.slotBytes.Load(), keys*keyBytes+3*span/8)
	return b.held.other.Load() + 2*b.texts.textBytes.Load() + tables
}

// overflows says whether a graph must be finished in files. Its nodes have been numbered.
func (b *Builder) overflows(runs []run, numbers *numbering, weighted bool) bool {
	if b.limit == nil || numbers.names.Count == 0 {
		return false
	}
	var edges int64
	for _, r := range runs {
		if edges += int64(len(r.Edges)); r.mirrored || b.rules.Undirected {
			edges += int64(len(r.Edges))
		}
	}
	const usualJobBytes, buildingBytes, labellingBytes, threadBytes = 64, 24, 104, 24 << 20
	budget, threads := b.pile.Budget, int64(b.Threads)
	edgeBytes, nodeBytes := 8*edges, cmp.Or(budget.NodeBytes, usualJobBytes)+buildingBytes
	if weighted {
		edgeBytes *= 2
	}
	if b.hasLabels() {
		nodeBytes += labellingBytes
	}
	need := edgeBytes*3/2 + min(edgeBytes, (threads+1)*threadBytes) + b.bytesBesideEdges(smallIDs) + int64(numbers.names.Count)*nodeBytes
	// Buckets are copied thrice to be sorted, and at worst all edges are in those at hand.
	if spare := budget.Memory - need; spare < 3*edgeBytes {
		return spare < int64(3*float64(edgeBytes)*min(1, float64(threads)*b.heaviestShare(runs, numbers)))
	}
	return false
}

// heaviestShare estimates the part of the edges that the fullest bucket will have.
func (b *Builder) heaviestShare(runs []run, numbers *numbering) float64 {
	buckets := newBuckets(nil, tile.ShapeOf(numbers.names.Count), false)
	var counts [1 << bucketBits]int
	total, most := 1, 0
	for i, r := range runs {
		sample := []uint64{r.Edges[i%len(r.Edges)]}
		numbers.apply(r.space, sample)
		assemble.Page{Edges: sample}.PutByRules(b.rules, r.mirrored, func(p assemble.Page) {
			for _, edge := range p.Edges {
				count := &counts[buckets.shape.Seat(uint32(edge))>>buckets.shift]
				*count += len(r.Edges)
				total, most = total+len(r.Edges), max(most, *count)
			}
		})
	}
	return float64(most) / float64(total)
}
