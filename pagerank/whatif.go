package pagerank

import (
	"context"
	"errors"
	"iter"
	"math"

	"github.com/rondo/rondo/graph"
)

// After ranks a graph from [graph.Graph.Edited] with the options that r was made with,
// but for [ProveTop]. It starts from r, and so needs fewer rounds. Errors are as from [Rank].
func (r *Ranks) After(ctx context.Context, edited *graph.Graph) (*Ranks, error) {
	if edited == nil || edited.Nodes() != r.Len() {
		return nil, errors.New("the edited graph must have the nodes that were ranked")
	}
	s := *r.model
	if s.graph = edited; !s.exactRounds {
		s.start = r.values
	}
	return s.solve(ctx)
}

// Changes yields the n nodes whose ranks differ most in a result of [Ranks.After], and by
// how much: the largest change first, be it up or down, and ties in name order. A change
// that is no larger than the sum of the two error bounds may be none.
func (r *Ranks) Changes(after *Ranks, n int) iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		sizes := &Ranks{values: make([]float64, r.Len())}
		for node, before := range r.values {
			sizes.values[node] = math.Abs(after.values[node] - before)
		}
		for node := range sizes.TopNodes(n) {
			if !yield(node, after.values[node]-r.values[node]) {
				return
			}
		}
	}
}
