package pagerank

import (
	"context"
	"fmt"
	"slices"

	"github.com/rondo/rondo/graph"
)

// In a full group, a node's credits fill a cache line. Fewer sets than leastGroup
// are faster one by one.
const leastGroup, fullGroup = 6, 8

// groupOf returns the first of some sets that are to be solved as one job.
func groupOf[Set any](sets []Set) []Set {
	if len(sets) < leastGroup {
		return sets[:1]
	}
	return sets[:min(len(sets), fullGroup)]
}

// RankSets returns, for each set of seeds, exactly what [Rank] would with those
// [Seeds], in less time: up to eight sets share each pass over the edges.
//
// If any set is not converged, it returns all the ranks, and an error that wraps
// [ErrNotConverged] and describes the one with the largest bound. The options
// must not include Seeds, [Start] or [ProveTop].
func RankSets(ctx context.Context, g *graph.Graph, sets []map[string]float64, options ...Option) ([]*Ranks, error) {
	plain, err := newSolver(g, options)
	if err != nil {
		return nil, err
	}
	if plain.seeds != nil || plain.start != nil || plain.provesTop > 0 {
		return nil, fmt.Errorf("%w: sets of seeds do not go with other seeds, a start or a proof of order", ErrOption)
	}
	// A fault in the last set must not wait for the first to be solved.
	for i, set := range sets {
		if _, err := newSeeds(g, inNameOrder(set)); err != nil {
			return nil, fmt.Errorf("set %d: %w", i, err)
		}
	}
	var all []*Ranks
	var worst error
	bound := 0.0
	for len(all) < len(sets) {
		group := groupOf(sets[len(all):])
		solvers := make([]*solver, len(group))
		for i, set := range group {
			if solvers[i], err = newSolver(g, append(slices.Clip(options), Seeds(set))); err != nil {
				return nil, err
			}
		}
		ranks, err := solveTogether(ctx, solvers)
		if err != nil {
			return nil, err
		}
		for i, r := range ranks {
			if err := solvers[i].shortfall(r); err != nil && r.bound > bound {
				worst, bound = err, r.bound
			}
		}
		all = append(all, ranks...)
	}
	return all, worst
}
