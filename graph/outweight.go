package graph

import (
	"context"
	"errors"

	"github.com/rondo/rondo/internal/hugemem"
	"github.com/rondo/rondo/internal/numeric"
	"github.com/rondo/rondo/internal/parallel"
	"github.com/rondo/rondo/internal/tile"
)

// setOutWeights completes the tiles: it counts each node's out-links, gives
// the most read nodes neighbouring slots, and sums any weights.
func (g *Graph) setOutWeights(ctx context.Context, threads int) error {
	set := tile.Of(g)
	if err := countOutLinks(ctx, threads, set.Tiles, g.Nodes()); err != nil {
		return err
	}
	if err := packSlots(ctx, threads, set.Tiles, g.Nodes()); err != nil {
		return err
	}
	if !g.weighted {
		return nil
	}
	// One thread adds in order of target, so the sums are always the same.
	sums := hugemem.Make[numeric.Sum](g.Nodes())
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
		set.Tiles[node/tile.Width].OutWeight[node%tile.Width] = sum.Value()
	}
	return nil
}

func farEdges(tiles []tile.Tile) (far, all int) {
	for i := range tiles {
		far += len(tiles[i].Far.Sources)
		all += tiles[i].Edges()
	}
	return far, all
}

func countOutLinks(ctx context.Context, threads int, tiles []tile.Tile, nodes int) error {
	far, all := farEdges(tiles)
	// Each thread counts on its own, so use no more than the edges pay for.
	counts := make([][]uint32, min(threads, 2+far/(2*nodes+1)))
	for i := range counts {
		counts[i] = hugemem.Make[uint32](nodes)
		defer hugemem.Discard(counts[i])
	}
	err := parallel.Each(ctx, len(counts), len(tiles), func(worker, i int) error {
		count(counts[worker][tiles[i].First:], tiles[i].Near.Sources)
		count(counts[worker], tiles[i].Far.Sources)
		return nil
	})
	if err != nil {
		return err
	}
	counted := make([]int, len(tiles))
	err = parallel.Each(ctx, threads, len(tiles), func(_, i int) error {
		t, total := &tiles[i], 0
		for _, some := range counts {
			for node, links := range some[t.First:][:t.Len()] {
				t.OutWeight[node] += float64(links)
				total += int(links)
			}
		}
		counted[i] = total
		return nil
	})
	for _, links := range counted {
		all -= links
	}
	if err == nil && all != 0 {
		return errors.New("a node has 2^32 out-links or more; merge the duplicates")
	}
	return err
}

func count[I uint16 | uint32](counts []uint32, sources []I) {
	for _, source := range sources {
		counts[source]++
	}
}
