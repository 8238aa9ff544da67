package graph

import (
	"context"
	"runtime"

	"github.com/rondo/rondo/internal/tile"
)

// Lists names the neighbour lists that a job walks. Join several with |.
type Lists uint8

// Each direction takes 4 bytes an edge and 8 a node, and its weights 8 bytes an edge.
const (
	InLists Lists = 1 << iota
	OutLists
	// ListWeights adds the weights, if the graph has any, to the other lists.
	ListWeights
)

// Derive makes any of the lists that are missing, on some threads; 0 means all
// cores. They then stay with the graph. A job derives what it needs, so call
// this only to pay for them ahead of it. In a graph that is opened on demand it does
// nothing, since a job derives only the lists of the partitions that it runs.
func (g *Graph) Derive(ctx context.Context, lists Lists, threads int) error {
	defer runtime.KeepAlive(g)
	set := tile.Of(g)
	for _, side := range [...]Lists{InLists, OutLists} {
		if lists&side == 0 || set.OnDemand() {
			continue
		}
		if _, err := set.Neighbours(ctx, threads, 0, set.Partitions(), side == OutLists, lists&ListWeights != 0); err != nil {
			return err
		}
	}
	return nil
}
