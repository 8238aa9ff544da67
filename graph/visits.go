package graph

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/rondo/rondo/internal/paged"
	"github.com/rondo/rondo/internal/tile"
)

// visits limits how many mapped partitions the getters of single nodes keep in memory.
type visits struct {
	once sync.Once
	// Partition p is at p%len(recent), as p+1. There is no list if all may stay.
	recent []atomic.Int32
	// copies is as recent, for a graph on demand.
	copies []atomic.Pointer[nodeWeights]
}

// nodeWeights has a partition's tiles with only their out-weights and lost weights.
type nodeWeights struct {
	partition int
	tiles     [tile.Colours]tile.Tile
}

// visitShare is the part of the budget that visits may take.
const visitShare = 32

// locate returns a node's tile and its place there, for a touch that follows at once.
func (v *visits) locate(set *tile.Set, node int) (t *tile.Tile, i int) {
	if set.OnDemand() {
		return &v.copyOf(set, node>>set.Shift).tiles[node%tile.Colours], (node - set.Base(node)) / tile.Colours
	}
	v.once.Do(func() {
		b := set.Budget
		if bytes := paged.Spans(set.Spans).Size(); b.Memory > 0 && bytes > 0 && 2*bytes > b.Memory-int64(set.Nodes)*b.NodeBytes {
			const visitBytes = 2 * paged.Reach
			v.recent = make([]atomic.Int32, max(1, b.Memory/visitShare/visitBytes))
		}
	})
	if v.recent != nil {
		p := node >> set.Shift
		if place := &v.recent[p%len(v.recent)]; int(place.Load()) != p+1 {
			if last := place.Swap(int32(p + 1)); last > 0 {
				set.Leave(int(last - 1))
			}
		}
	}
	return set.Locate(node)
}

func (v *visits) copyOf(set *tile.Set, p int) *nodeWeights {
	v.once.Do(func() {
		count := int64(set.Partitions())
		if set.Budget.Memory > 0 {
			count = min(count, 1+set.Budget.Memory/visitShare/(8<<set.Shift))
		}
		v.copies = make([]atomic.Pointer[nodeWeights], count)
	})
	place := &v.copies[p%len(v.copies)]
	if known := place.Load(); known != nil && known.partition == p {
		return known
	}
	copied := &nodeWeights{partition: p}
	err := set.Visit(p, func(tiles []tile.Tile) {
		for i, t := range tiles {
			copied.tiles[i] = tile.Tile{OutWeight: slices.Clone(t.OutWeight), Losers: slices.Clone(t.Losers), LostWeights: slices.Clone(t.LostWeights)}
		}
	})
	if err != nil {
		panic(err)
	}
	place.Store(copied)
	return copied
}
