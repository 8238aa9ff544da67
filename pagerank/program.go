package pagerank

import (
	"github.com/rondo/rondo/internal/kernel"
	"github.com/rondo/rondo/iterate"
)

type block = iterate.Block[float64, global, tally]

// handOut is the map: each node's credit for one unit of link weight. The
// credit for lost weight is dangling rank.
func (s *solver) handOut(b *block) {
	ranks := b.Values
	if b.Global.phase == runUp {
		ranks = b.Messages // as the reduce left them
	}
	dangling := kernel.Divide(b.Messages, ranks, b.OutWeights)
	for i, weight := range b.LostWeights() {
		dangling += float64(b.Messages[i] * weight)
	}
	b.Tally.addDangling(dangling, len(b.Values))
}

// damp is the reduce: the new rank is the damped sum of the credits, plus the jumps.
func (s *solver) damp(b *block) {
	next := b.Gathered
	if s.spread == nil {
		kernel.ScaleAdd(next, s.damping, b.Global.toAll)
	} else {
		kernel.ScaleAdd(next, s.damping, 0)
		s.spread.addTo(b, next, b.Global.toAll)
	}
	if s.seeds != nil {
		s.seeds.addTo(b, next, b.Global.toSeeds)
	}
	ranks := b.Values
	switch b.Global.phase {
	case sweeps:
		s.settleSelfLoops(b, next)
	case runUp, landing:
		ranks = s.finishInLeap(b, next)
	}
	mass, change := kernel.Replace(ranks, next)
	b.Tally.addRanks(mass, change, b.Roundings())
}

// decide is the driver: it bounds the error, and shares out the next jumps.
func (s *solver) decide(round int, g *global, tallies []tally) (stop bool) {
	total := merge(tallies)
	if g.leaping() {
		g.mass = total.mass
		g.bounds.Add(g.bound)
	} else if round > 0 {
		g.prove(total, s.damping)
	}
	g.dangling, g.danglingError = total.dangling, total.danglingError
	g.toAll, g.toSeeds = s.jumps(g.mass, total.dangling)
	return s.plan(round, g)
}

// jumps returns the rank that each node gets, or else that the spread shares; and that the seeds share.
func (s *solver) jumps(mass, dangling float64) (toAll, toSeeds float64) {
	restart, spread := float64((1-s.damping)*mass), float64(s.damping*dangling)
	switch {
	case s.seeds == nil:
		return (restart + spread) / s.nodes, 0
	case s.spread != nil:
		return spread, restart
	case s.uniformDangling:
		return spread / s.nodes, restart
	default:
		return 0, restart + spread
	}
}
