package pagerank

import (
	"fmt"
	"math"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/numeric"
	"github.com/rondo/rondo/iterate"
)

// A plain round is the power method's. A sweep is a round in place, as in the
// Gauss-Seidel method, and on a crawl does about the work of two. The first
// round is plain, so that a start that is already right ends there. So is the
// last, so that nodes of a partition with the same in-links tie exactly.
type phase uint8

const (
	opening phase = iota
	sweeps
	runUp   // sweeps that lead to a leap
	landing // the plain round that ends one
	closing
)

func (g *global) sweeping() bool { return g.phase == sweeps || g.phase == runUp }
func (g *global) leaping() bool  { return g.phase == runUp || g.phase == landing }

// sweepsPay says whether most links could carry fresh credit. A graph of one
// partition is solved at once anyway, and the power method keeps all of its
// symmetries as exact ties.
func sweepsPay(g *graph.Graph) bool {
	share, partitions := iterate.Locality(g)
	return share > 0.5 && partitions > 1
}

// plan says whether to stop, and if not, sets the kind of the next round.
func (s *solver) plan(round int, g *global) (stop bool) {
	if g.round = round; round == 0 || s.exactRounds {
		return round >= s.maxRounds
	}
	if g.leaping() {
		g.phase = g.leap.phaseAfter(round)
		return false
	}
	goal := s.goal(g)
	lastRound := s.maxRounds
	if !s.capped {
		lastRound += g.leap.lands // where a leap lands is a new start
	}
	if round >= lastRound || g.bound <= goal && !g.sweeping() {
		return true
	}
	switch round { // one round shows no pace
	case 1:
		g.pace = s.damping
	case g.leap.lands + 1:
		g.pace = g.leap.pace
	}
	// A sweep's bound counts fresh credit too as unsettled, so a plain round proves more.
	const closingGain = 0.8
	switch {
	case g.bound*g.pace*closingGain <= goal:
		g.phase = closing
	case g.phase == opening && s.sweeps:
		g.phase = sweeps
	case g.phase == sweeps:
		s.considerLeap(g, goal)
	}
	return false
}

// goal is the tolerance, or what can be had if rounding alone exceeds that.
func (s *solver) goal(g *global) float64 {
	if g.floor >= s.tolerance {
		return 2 * g.floor
	}
	return s.tolerance
}

// enoughRounds is a number of rounds that no graph needs more than. Sweeps too
// contract by the damping, though in a norm that can cost a factor of 2/(1-d).
func enoughRounds(damping, tolerance float64) int {
	wanted := max(min(tolerance, 1), numeric.Unit) * (1 - damping) * (1 - damping) / 16
	return int(min(2+math.Ceil(math.Log(wanted)/math.Log(damping)), math.MaxInt32))
}

// settleSelfLoops solves each looped node's own equation for its rank. Left
// alone, credit that circles there would set the pace of the sweeps.
func (s *solver) settleSelfLoops(b *block, next []float64) {
	for i, weight := range b.SelfLoops() {
		next[i] = settled(next[i], b.Values[i], float64(s.damping*weight), b.OutWeights[i])
	}
}

// settled takes a node's rank after a round and before it, and the part of its out-weight that returns.
func settled(rank, before, returned, out float64) float64 {
	if returned < out {
		rank += float64((rank - before) * (returned / (out - returned)))
	}
	if rank < 0 { // max would cost more, for the sake of NaN
		return 0
	}
	return rank
}

func (s *solver) progress(g *global) iterate.Progress {
	done := math.Log(g.bound/farthest) / math.Log(s.goal(g)/farthest)
	if s.exactRounds {
		done = float64(g.round) / float64(s.maxRounds)
	}
	if math.IsNaN(done) {
		done = 0
	}
	return iterate.Progress{Done: min(max(done, 0), 1), Note: fmt.Sprintf("error below %.1e", g.bound)}
}
