package assemble

import (
	"cmp"
	"context"
	"errors"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/rondo/rondo/internal/hugemem"
	"github.com/rondo/rondo/internal/kernel"
	"github.com/rondo/rondo/internal/numeric"
	"github.com/rondo/rondo/internal/parallel"
	"github.com/rondo/rondo/internal/tile"
)

// MakeTiles gives a set tiles with no lists, and with out-weights of 0.
func MakeTiles(set *tile.Set) {
	set.Tiles = make([]tile.Tile, set.Partitions()*tile.Colours)
	outWeight := hugemem.Make[float64](set.Nodes)
	for i := range set.Tiles {
		first, nodes := set.Tile(i)
		set.Tiles[i].First, set.Tiles[i].OutWeight = first, outWeight[:nodes:nodes]
		outWeight = outWeight[nodes:]
	}
}

// A Draft is a graph whose in-lists have been sliced, and need not be in memory.
type Draft struct {
	Set       *tile.Set
	Near, Far int64 // its links
	Threads   int
	// Lists returns tile i with its in-lists. It is valid until the worker's next call.
	Lists func(worker, i int) (*tile.Tile, error)
	// Room is the most bytes for counts and sums, beyond 4 for each node.
	Room int64
}

// Complete counts each node's out-links, gives the most read nodes neighbouring
// slots, and sums any weights. The lists have yet to be pointed at the slots.
func (d Draft) Complete(ctx context.Context) (Slots, error) {
	if err := d.countOutLinks(ctx); err != nil {
		return Slots{}, err
	}
	slots, err := d.packSlots(ctx)
	const sumBytes = 16
	step := int(min(d.Room/sumBytes, int64(d.Set.Nodes))) + d.Set.Nodes/4 + 1
	for first := 0; d.Set.Weighted && first < d.Set.Nodes && err == nil; first += step {
		err = d.sumWeights(ctx, first, min(step, d.Set.Nodes-first))
	}
	return slots, err
}

// sumWeights gives each thread some of the nodes. Each reads all the tiles in
// their order, so the sums are always the same.
func (d Draft) sumWeights(ctx context.Context, first, nodes int) error {
	all := hugemem.Make[numeric.Sum](nodes)
	defer hugemem.Discard(all)
	const mostThreads = 8 // beyond which the reading outweighs the adding
	threads := min(d.Threads, mostThreads, d.Set.Partitions())
	return parallel.Each(ctx, threads, threads, func(worker, share int) error {
		from, to := parallel.Share(nodes, threads, share)
		sums := all[from:to]
		for i := range d.Set.Tiles {
			t, err := d.Lists(worker, i)
			if err = cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
			if base := d.Set.Base(t.First) - first - from; base < len(sums) && base+1<<d.Set.Shift > 0 {
				addWeights(sums, &t.Near, base)
			}
			addWeights(sums, &t.Far, -first-from)
		}
		for at, sum := range sums {
			t, i := d.Set.Locate(first + from + at)
			t.OutWeight[i] = sum.Value()
		}
		return nil
	})
}

// addWeights passes over the sources that have no sum. It picks the others out
// first, so that no branch stands between their misses of the cache.
func addWeights[I kernel.Index](sums []numeric.Sum, l *tile.Lists[I], offset int) {
	weights := l.Weights
	for sources := range slices.Chunk(l.Sources, 64) {
		var picked uint64
		for _, source := range slices.Backward(sources) {
			_, below := bits.Sub64(uint64(int(source)+offset), uint64(len(sums)), 0)
			picked = 2*picked + below
		}
		for ; picked != 0; picked &= picked - 1 {
			i := bits.TrailingZeros64(picked)
			sums[int(sources[i])+offset].Add(weights[i])
		}
		weights = weights[len(sources):]
	}
}

func (d Draft) countOutLinks(ctx context.Context) error {
	set, nodes := d.Set, int64(d.Set.Nodes)
	// Each thread counts on its own, so use no more than the edges pay for.
	counts := make([][]uint32, min(int64(d.Threads), 2+d.Far/(2*nodes+1), 1+d.Room/(4*nodes+1)))
	for i := range counts {
		counts[i] = hugemem.Make[uint32](set.Nodes)
		defer hugemem.Discard(counts[i])
	}
	err := parallel.Each(ctx, len(counts), set.Partitions(), func(worker, p int) error {
		for colour := range tile.Colours {
			t, err := d.Lists(worker, p*tile.Colours+colour)
			if err != nil {
				return err
			}
			near := counts[worker][set.Base(t.First):]
			for _, source := range t.Near.Sources {
				near[source]++
			}
			kernel.Count(t.Far.Sources, counts[worker])
		}
		return nil
	})
	if err != nil {
		return err
	}
	var counted atomic.Int64
	err = parallel.Each(ctx, d.Threads, set.Partitions(), func(_, p int) error {
		var total int64
		for _, t := range set.Partition(p) {
			for _, some := range counts {
				for i := range t.OutWeight {
					links := some[t.First+i*tile.Colours]
					t.OutWeight[i] += float64(links)
					total += int64(links)
				}
			}
		}
		counted.Add(total)
		return nil
	})
	if err == nil && counted.Load() != d.Near+d.Far {
		return errors.New("a node has 2^32 out-links or more; merge the duplicates")
	}
	return err
}
