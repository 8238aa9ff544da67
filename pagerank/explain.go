package pagerank

import (
	"cmp"
	"context"
	"slices"

	"github.com/rondo/rondo/graph"
)

// An Explanation splits a node's rank into what it gets from where. The parts add up
// to the rank, within twice the error bound.
type Explanation struct {
	Rank float64
	// Position is the node's place in [Ranks.Top], counted from 1.
	Position int
	// Links has one element for each node that links to it: the largest first, and ties in name order.
	Links []Share
	// Jump comes from random jumps, and Dangling from rank that no link carries.
	Jump, Dangling float64
}

// A Share is some rank, and the number of the node that gives it.
type Share struct {
	Source int
	Rank   float64
}

// Explain says where the rank of the node with a name comes from.
func (r *Ranks) Explain(ctx context.Context, name string) (Explanation, error) {
	node, err := r.model.graph.Lookup(name)
	if err != nil {
		return Explanation{}, err
	}
	edges, err := r.model.graph.In(ctx, node)
	if err != nil {
		return Explanation{}, err
	}
	e := Explanation{Rank: r.values[node], Position: r.Position(node)}
	e.Jump, e.Dangling = r.Jumps(node)
	for i, edge := range edges {
		if i == 0 || edges[i-1].Source != edge.Source {
			e.Links = append(e.Links, Share{Source: edge.Source})
		}
		e.Links[len(e.Links)-1].Rank += r.Along(edge)
	}
	slices.SortStableFunc(e.Links, func(a, b Share) int { return cmp.Compare(b.Rank, a.Rank) })
	return e, nil
}

// Along returns the rank that an edge of the graph gives to its target.
func (r *Ranks) Along(edge graph.Edge) float64 {
	if edge.Weight == 0 {
		return 0
	}
	return r.model.damping * r.values[edge.Source] * (edge.Weight / r.model.graph.OutWeight(edge.Source))
}

// Jumps returns what a node gets from random jumps, and from rank that no link carries.
func (r *Ranks) Jumps(node int) (jump, dangling float64) {
	s := r.model
	return (1 - s.damping) * s.seeds.shareOf(node, s.nodes), s.damping * r.dangling * s.danglingTo().shareOf(node, s.nodes)
}

// danglingTo returns the vector u.
func (s *solver) danglingTo() *seeds {
	if s.uniformDangling {
		return nil
	}
	return s.seeds
}
