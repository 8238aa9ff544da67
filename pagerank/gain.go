package pagerank

import (
	"context"
	"errors"
	"slices"

	"github.com/rondo/rondo/graph"
)

// Let Z be the inverse of I - dP, so that Z[i][j] counts the visits to i of a surfer who
// starts at j, up to the first random jump. A new link from j to t changes one column of
// P. By the formula of Sherman and Morrison, the gain of t then follows from the ranks,
// the column t and the row t of Z, and Z[j][j]. Only the last needs work for each source.

// A target has all that is common to the gains of one node.
type target struct {
	*solver
	node int
	// The ranks are x, and of a start from u they are spread. column is (1-d) Z[·][t].
	ranks, spread, column *Ranks
	row                   visits
}

// newTarget solves so closely that each part moves a gain by about what is needed, if float64 allows.
func newTarget(ctx context.Context, r *Ranks, node int, needed float64) (t *target, err error) {
	t = &target{solver: r.model, node: node}
	d := t.damping
	var mostGiven float64
	for source, rank := range r.values {
		mostGiven = max(mostGiven, rank*t.dilution(source))
	}
	if t.column, err = solveLoosely(ctx, t.from(node, needed*(1-d)/mostGiven)); err != nil {
		return nil, err
	}
	closer := t.within(needed / t.visits(t.column, node).high)
	if closer.start, t.ranks = r.values, r; r.bound > closer.tolerance {
		if t.ranks, err = solveLoosely(ctx, closer); err != nil {
			return nil, err
		}
	}
	if t.spread = t.ranks; t.danglingTo() != t.seeds {
		even := t.within(needed * (1 - d) / mostGiven)
		even.seeds = nil
		if t.spread, err = solveLoosely(ctx, even); err != nil {
			return nil, err
		}
	}
	t.row, err = t.countVisits(ctx, node, t.visits(t.spread, node), needed/mostGiven)
	return t, err
}

// solveLoosely leaves a shortfall to show in the gains' bound.
func solveLoosely(ctx context.Context, s *solver) (*Ranks, error) {
	ranks, err := s.solve(ctx)
	if errors.Is(err, ErrNotConverged) {
		err = nil
	}
	return ranks, err
}

func (s *solver) within(tolerance float64) *solver {
	const loosest = 1e-3
	other := *s
	if other.tolerance = min(tolerance, loosest); !s.capped {
		other.maxRounds = enoughRounds(s.damping, other.tolerance)
	}
	return &other
}

// from returns a solver whose jumps all land on one node, while dangling rank goes where it did.
func (s *solver) from(node int, tolerance float64) *solver {
	other := s.within(tolerance)
	other.seeds, other.spread = &seeds{count: 1, nodes: []int{node}, shares: []float64{1}}, s.danglingTo()
	other.uniformDangling = other.spread == nil
	return other
}

// visits turns a rank into an element of Z times the jumps.
func (s *solver) visits(r *Ranks, node int) interval {
	return around(r.values[node], r.bound).scaled(1 / (1 - s.damping))
}

// dilution is the share of a source's rank that a new link of weight 1 would get.
func (s *solver) dilution(source int) float64 { return 1 / (s.graph.OutWeight(source) + 1) }

// roughReturns bounds Z[j][j] with no work: no other start leads to more visits.
func (t *target) roughReturns(j int) interval {
	least := max(1, t.visits(t.ranks, j).low)
	if t.damping > 0 {
		least = max(least, t.visits(t.column, j).low/t.damping)
	}
	return interval{least, 1 / (1 - t.damping)}
}

// gain takes Z[j][j], of which it is a monotonic function.
func (t *target) gain(j int, returns interval) interval {
	return t.gainAt(j, returns.low).join(t.gainAt(j, returns.high))
}

func (t *target) gainAt(j int, returns float64) interval {
	d, one := t.damping, exactly(1)
	tt, jt, tj, jj := t.visits(t.column, t.node), t.visits(t.column, j), t.row.from(j), exactly(returns)
	// For each unit of j's new rank, the link adds toT to that of t, and all but keptJ to that of j.
	toT := tt.scaled(d).minus(tj).scaled(t.dilution(j))
	keptJ := one.plus(jj.minus(one).minus(jt.scaled(d)).scaled(t.dilution(j)))
	given := toT.times(around(t.ranks.values[j], t.ranks.bound))
	divisor := keptJ
	if t.graph.Rules().Undirected { // the link back changes the column of t as well
		toJ := jj.scaled(d).minus(jt).scaled(t.dilution(t.node))
		backToT := tj.scaled(d).minus(tt).plus(one).scaled(t.dilution(t.node))
		both := backToT.times(keptJ).plus(toT.times(toJ))
		given, divisor = given.plus(both.times(around(t.ranks.values[t.node], t.ranks.bound))), keptJ.minus(both)
	}
	gain := given.over(divisor)
	return interval{max(gain.low, -1), min(gain.high, 1)}
}

// isSource says which nodes could give a new link, beside the linked: in a crawl, only its pages.
func (t *target) isSource(linked []graph.Edge) func(node int) bool {
	const column = "crawled"
	isCrawl := slices.Contains(t.graph.Columns(), column)
	isOut := make([]bool, t.graph.Nodes())
	for _, edge := range linked {
		isOut[edge.Source] = true
	}
	isOut[t.node] = true
	return func(node int) bool { return !isOut[node] && (!isCrawl || t.graph.Integer(column, node) == 1) }
}
