package pagerank

import (
	"context"
	"errors"
	"fmt"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/iterate"
)

// ErrNotConverged is wrapped by the error of a run that ended above its tolerance.
var ErrNotConverged = iterate.ErrNotConverged

// Rank computes the PageRank of g. If the rounds run out, or the tolerance is
// less than float64 can prove, it returns the ranks that it has, with their
// bound, and an error that wraps [ErrNotConverged].
func Rank(ctx context.Context, g *graph.Graph, options ...Option) (*Ranks, error) {
	s, err := newSolver(g, options)
	if err != nil {
		return nil, err
	}
	return s.solve(ctx)
}

// A solver is all that stays the same during a run.
type solver struct {
	settings
	graph        *graph.Graph
	nodes        float64
	seeds, start []float64 // by node, or nil for the uniform vector
	sweeps       bool
}

func newSolver(g *graph.Graph, options []Option) (*solver, error) {
	set, err := settle(options)
	if err != nil {
		return nil, err
	}
	if g == nil {
		return nil, errors.New("the graph is nil")
	}
	s := &solver{settings: set, graph: g, nodes: float64(g.Nodes()), sweeps: !set.powerMethod && sweepsPay(g)}
	if s.seedsByName != nil {
		if s.seeds, err = seedVector(g, s.seedsByName); err != nil {
			return nil, err
		}
	}
	if s.startByName != nil {
		s.start, err = startVector(g, s.startByName)
	} else if !s.exactRounds {
		s.start = s.seeds // so a node that no seed reaches stays at exactly 0
	}
	return s, err
}

func (s *solver) solve(ctx context.Context) (*Ranks, error) {
	if s.graph.Nodes() == 0 {
		return &Ranks{graph: s.graph}, nil
	}
	result, err := iterate.VertexProgram[float64, global, tally]{
		Name:     "pagerank",
		Gather:   iterate.SumTimesWeight,
		Global:   global{mass: 1, bound: farthest, sumDrift: sumDrift(s.longestSum())},
		Start:    s.begin,
		Map:      s.handOut,
		Reduce:   s.damp,
		Drive:    s.decide,
		InPlace:  (*global).sweeping,
		Progress: s.progress,
	}.Run(ctx, s.graph, s.executor)
	if err != nil {
		return nil, err
	}
	if mass := result.Global.mass; mass != 1 {
		for node := range result.Values {
			result.Values[node] /= mass
		}
	}
	ranks := &Ranks{graph: s.graph, values: result.Values, rounds: result.Rounds, bound: result.Global.bound}
	return ranks, s.shortfall(result.Rounds, result.Global)
}

// longestSum bounds the terms in the sum of the seeds, and of a node's weights.
func (s *solver) longestSum() int64 {
	const mostOutLinks = 1 << 32
	terms := int64(len(s.seedsByName))
	if s.graph.Weighted() {
		terms = max(terms, min(s.graph.Edges(), mostOutLinks))
	}
	return terms
}

func (s *solver) begin(b *block) {
	for i := range b.Values {
		if s.start != nil {
			b.Values[i] = s.start[b.Node(i)]
		} else {
			b.Values[i] = 1 / s.nodes
		}
	}
}

func (s *solver) shortfall(rounds int, g global) error {
	switch {
	case s.exactRounds || g.bound <= s.tolerance:
		return nil
	case s.capped && rounds == s.maxRounds:
		return fmt.Errorf("%w: the rounds ran out at %d, with the error bound %.3g above the tolerance %g", ErrNotConverged, rounds, g.bound, s.tolerance)
	default:
		return fmt.Errorf("%w: float64 cannot prove the tolerance %g for this graph and damping; the error bound is %.3g", ErrNotConverged, s.tolerance, g.bound)
	}
}
