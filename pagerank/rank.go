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
	if s.provesTop > 0 && g.Nodes() > 0 {
		return s.proveOrder(ctx)
	}
	return s.solve(ctx)
}

// A solver is all that stays the same during a run.
type solver struct {
	settings
	graph  *graph.Graph
	nodes  float64
	seeds  *seeds    // nil for the uniform vector
	spread *seeds    // unless nil, it takes the dangling rank
	start  []float64 // by node, or nil
	sweeps bool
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
		if s.seeds, err = newSeeds(g, s.seedsByName); err != nil {
			return nil, err
		}
	}
	if s.startByName != nil {
		s.start, err = startVector(g, s.startByName)
	}
	return s, err
}

func (s *solver) solve(ctx context.Context) (*Ranks, error) {
	if s.graph.Nodes() == 0 {
		return &Ranks{model: s}, nil
	}
	ranks, err := solveTogether(ctx, []*solver{s})
	if err != nil {
		return nil, err
	}
	return ranks[0], s.shortfall(ranks[0])
}

// solveTogether takes solvers with one graph and one executor.
func solveTogether(ctx context.Context, solvers []*solver) ([]*Ranks, error) {
	var programs []iterate.VertexProgram[float64, global, tally]
	for _, s := range solvers {
		programs = append(programs, iterate.VertexProgram[float64, global, tally]{
			Name:     "pagerank",
			Gather:   iterate.SumTimesWeight,
			Global:   global{mass: 1, bound: farthest, sumDrift: sumDrift(s.longestSum())},
			Settings: s.named(),
			Start:    s.begin,
			Map:      s.handOut,
			Reduce:   s.damp,
			Drive:    s.decide,
			InPlace:  (*global).sweeping,
			Progress: s.progress,
		})
	}
	g := solvers[0].graph
	results, err := iterate.Together(ctx, g, programs, solvers[0].executor)
	var ranks []*Ranks
	for i, result := range results {
		if mass := result.Global.mass; mass != 1 {
			for node := range result.Values {
				result.Values[node] /= mass
			}
		}
		ranks = append(ranks, solvers[i].ranksOf(result))
	}
	return ranks, err
}

func (s *solver) ranksOf(result iterate.Result[float64, global]) *Ranks {
	model, g := *s, &result.Global
	model.start, model.startByName, model.seedsByName, model.provesTop = nil, nil, nil, 0
	r := &Ranks{model: &model, values: result.Values, rounds: result.Rounds, bound: g.bound, dangling: g.dangling / g.mass}
	for round, bound := range g.bounds.Before(r.rounds) {
		r.bounds = append(r.bounds, roundBound{round, bound})
	}
	r.bounds = append(r.bounds, roundBound{r.rounds, r.bound})
	return r
}

// named is what a checkpoint must agree with.
func (s *solver) named() iterate.Settings {
	named := iterate.Settings{
		"the damping": s.damping, "the tolerance": s.tolerance, "uniform dangling": s.uniformDangling, "the start": s.start,
		"the cap on rounds": s.maxRounds, "whether that cap was given": s.capped,
		"whether the rounds are exact": s.exactRounds, "whether there are sweeps": s.sweeps,
	}
	if s.seeds != nil {
		named["the seeds"] = *s.seeds
	}
	if s.spread != nil {
		named["the spread"] = *s.spread
	}
	return named
}

// longestSum bounds the terms in the sum of the seeds, and of a node's weights.
func (s *solver) longestSum() int64 {
	const mostOutLinks = 1 << 32
	var terms int64
	if s.seeds != nil {
		terms = int64(s.seeds.count)
	}
	if s.spread != nil {
		terms = max(terms, int64(s.spread.count))
	}
	if s.graph.Weighted() {
		terms = max(terms, min(s.graph.Edges(), mostOutLinks))
	}
	return terms
}

func (s *solver) begin(b *block) {
	if s.seeds != nil && s.start == nil && !s.exactRounds {
		s.seeds.addTo(b, b.Values, 1) // so a node that no seed reaches stays at exactly 0
		return
	}
	for i := range b.Values {
		if s.start != nil {
			b.Values[i] = s.start[b.Node(i)]
		} else {
			b.Values[i] = 1 / s.nodes
		}
	}
}

func (s *solver) shortfall(r *Ranks) error {
	switch {
	case s.exactRounds || r.bound <= s.tolerance:
		return nil
	case s.capped && r.rounds == s.maxRounds:
		return fmt.Errorf("%w: the rounds ran out at %d, with the error bound %.3g above the tolerance %g", ErrNotConverged, r.rounds, r.bound, s.tolerance)
	default:
		return fmt.Errorf("%w: float64 cannot prove the tolerance %g for this graph and damping; the error bound is %.3g", ErrNotConverged, s.tolerance, r.bound)
	}
}
