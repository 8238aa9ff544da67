package graph

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/rondo/rondo/internal/hugemem"
	"github.com/rondo/rondo/internal/numeric"
	"github.com/rondo/rondo/internal/parallel"
	"github.com/rondo/rondo/internal/tile"
)

// setOutWeights completes the tiles: it counts each node's out-links, gives
// the most read nodes neighbouring slots, and sums any weights.
func setOutWeights(ctx context.Context, threads int, set *tile.Set) error {
	if err := countOutLinks(ctx, threads, set); err != nil {
		return err
	}
	if err := packSlots(ctx, threads, set); err != nil {
		return err
	}
	if !set.Weighted {
		return nil
	}
	// One thread adds in the order of the tiles, so the sums are always the same.
	sums := hugemem.Make[numeric.Sum](set.Nodes)
	defer hugemem.Discard(sums)
	var lists tile.Plain
	for i := range set.Tiles {
		if err := ctx.Err(); err != nil {
			return err
		}
		set.Unslice(&set.Tiles[i], &lists)
		for entry, source := range lists.Sources {
			sums[source].Add(lists.Weights[entry])
		}
	}
	for node, sum := range sums {
		t, i := set.Locate(node)
		t.OutWeight[i] = sum.Value()
	}
	return nil
}

func countOutLinks(ctx context.Context, threads int, set *tile.Set) error {
	near, far := set.Edges()
	// Each thread counts on its own, so use no more than the edges pay for.
	counts := make([][]uint32, min(threads, 2+int(far)/(2*set.Nodes+1)))
	for i := range counts {
		counts[i] = hugemem.Make[uint32](set.Nodes)
		defer hugemem.Discard(counts[i])
	}
	err := parallel.Each(ctx, len(counts), set.Partitions(), func(worker, p int) error {
		for _, t := range set.Partition(p) {
			count(counts[worker][set.Base(t.First):], t.Near.Sources)
			count(counts[worker], t.Far.Sources)
		}
		return nil
	})
	if err != nil {
		return err
	}
	var counted atomic.Int64
	err = parallel.Each(ctx, threads, set.Partitions(), func(_, p int) error {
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
	if err == nil && counted.Load() != near+far {
		return errors.New("a node has 2^32 out-links or more; merge the duplicates")
	}
	return err
}

func count[I uint16 | uint32](counts []uint32, sources []I) {
	for _, source := range sources {
		counts[source]++
	}
}
