package graph

import (
	"context"
	"math"

	"github.com/rondo/rondo/internal/hugemem"
	"github.com/rondo/rondo/internal/parallel"
	"github.com/rondo/rondo/internal/radix"
	"github.com/rondo/rondo/internal/tile"
)

// packSlots orders each tile's slots of the message vector by falling
// out-degree, so that the values read most share cache lines. Node numbers do
// not change. A graph whose links are mostly near, as a crawl's are, or whose
// vector fits in the cache anyway, is left alone.
func packSlots(ctx context.Context, threads int, tiles []tile.Tile, nodes int) error {
	const cachedNodes = 1 << 17
	if far, all := farEdges(tiles); nodes <= cachedNodes || 2*far <= all {
		return nil
	}
	order, slotOf := hugemem.Make[uint16](nodes), hugemem.Make[uint16](nodes)
	defer hugemem.Discard(slotOf)
	type room struct {
		sorter radix.Sorter[struct{}]
		keys   []uint64
	}
	rooms := make([]room, min(threads, len(tiles)))
	err := parallel.Each(ctx, threads, len(tiles), func(worker, i int) error {
		t, r := &tiles[i], &rooms[worker]
		r.keys = resize(r.keys, t.Len())
		for node, links := range t.OutWeight {
			r.keys[node] = uint64(math.MaxUint16-min(links, math.MaxUint16))<<16 | uint64(node)
		}
		r.sorter.Sort(r.keys, nil, math.MaxUint16<<16)
		t.Order = order[t.First:][:t.Len()]
		// Were every tile to start with its busiest nodes, they would all compete
		// for the same few sets of the cache. 317 lines is 0.618 of a tile.
		start := i * 317 * 8
		for place, key := range r.keys {
			node, slot := uint16(key), (start+place)%t.Len()
			t.Order[slot], slotOf[t.First+int(node)] = node, uint16(slot)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return parallel.Each(ctx, threads, len(tiles), func(_, i int) error {
		sources := tiles[i].Far.Sources
		for entry, node := range sources {
			sources[entry] = node&^(tile.Width-1) | uint32(slotOf[node])
		}
		return nil
	})
}
