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
// this only to pay for them ahead of it. On a cluster it does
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

// In returns the edges that lead to a node, in order of source and then weight.
// It takes as long as a pass over the in-links of some thousands of nodes.
func (g *Graph) In(ctx context.Context, node int) (edges []Edge, _ error) {
	defer runtime.KeepAlive(g)
	set := tile.Of(g)
	var lists tile.Unsliced
	if err := lists.Load(ctx, set, node>>set.Shift); err != nil {
		return nil, err
	}
	plain, runs := lists.Runs(node)
	for _, run := range runs {
		for entry := run[0]; entry < run[1]; entry++ {
			edges = append(edges, Edge{int(plain.Sources[entry]), node, plain.Weight(entry)})
		}
	}
	return edges, nil
}

// Out derives the out-lists with their weights, unless they are there, and returns a way to
// look up a node's. The targets ascend, and the weights are nil in a graph without any.
// Neither may be changed, or used once g is garbage. It is for one goroutine.
func (g *Graph) Out(ctx context.Context, threads int) (of func(node int) (targets []uint32, weights []float64), _ error) {
	set := tile.Of(g)
	if set.OnDemand() {
		return nil, errOnDemand
	}
	lists, err := set.Neighbours(ctx, threads, 0, set.Partitions(), true, true)
	last := 0
	return func(node int) (targets []uint32, weights []float64) {
		p := node >> set.Shift
		if p != last { // lists that lie in a file must keep within the budget
			lists[last].Span.Drop()
			last = p
		}
		l, i := &lists[p], node-set.Base(node)
		from, to := l.Starts[i], l.Starts[i+1]
		if l.Weights != nil {
			weights = l.Weights[from:to:to]
		}
		return l.Nodes[from:to:to], weights
	}, err
}
