package graph

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"runtime"
	"slices"

	"github.com/rondo/rondo/internal/assemble"
	"github.com/rondo/rondo/internal/parallel"
	"github.com/rondo/rondo/internal/tile"
)

// AddLostWeight adds a node, and raises its out-weight as a link to nowhere
// would. The weight must pass [CheckWeight], and calls for one node add up. It
// does not make the graph weighted, and the [Rules] do not touch it.
func (t *Batch) AddLostWeight(name []byte, weight float64) {
	switch err := CheckWeight(weight); {
	case err != nil:
		t.fail(fmt.Errorf("the lost weight of %q: %w", string(name), err))
	case weight == 0:
		t.AddNode(name)
	default:
		var room [8]byte
		t.losses.add(t, name, binary.BigEndian.AppendUint64(room[:0], math.Float64bits(weight)))
	}
}

// LostWeight returns the part of a node's out-weight that no edge carries.
func (g *Graph) LostWeight(node int) float64 {
	defer runtime.KeepAlive(g)
	if set := tile.Of(g); set.OnDemand() && !set.HasLostWeights() {
		return 0
	}
	t, i := g.visits.locate(tile.Of(g), node)
	if at, found := slices.BinarySearch(t.Losers, uint16(i)); found {
		return t.LostWeights[at]
	}
	return 0
}

type loss struct {
	node   uint32
	weight float64
}

func addLostWeights(ctx context.Context, threads int, set *tile.Set, numbers *numbering, batches []*Batch) error {
	var losses []loss
	for _, batch := range batches {
		for i, key := range batch.losses.keys {
			losses = append(losses, loss{numbers.nodeOf[texts][key], math.Float64frombits(binary.BigEndian.Uint64(batch.losses.values.at(i)))})
		}
		batch.losses.forget()
	}
	losses, err := parallel.Sort(ctx, threads, losses, func(a, b loss) int {
		return cmp.Or(cmp.Compare(a.node, b.node), cmp.Compare(a.weight, b.weight))
	})
	if err != nil {
		return err
	}
	sums := assemble.Losses{Set: set}
	for _, l := range losses {
		sums.Add(l.node, l.weight)
	}
	sums.Flush()
	return nil
}
