package pagerank

import (
	"math"

	"github.com/rondo/rondo/iterate"
)

type block = iterate.Block[float64, global, tally]

// handOut is the map: each node's credit for one unit of link weight.
func (s *solver) handOut(b *block) {
	var dangling float64
	ranks, credits := b.Values, b.Messages[:len(b.Values)]
	for i, weight := range b.OutWeights[:len(ranks)] {
		if weight > 0 {
			credits[i] = ranks[i] / weight
		} else {
			credits[i] = 0
			dangling += ranks[i]
		}
	}
	b.Tally.addDangling(dangling, len(ranks))
}

// damp is the reduce: the new rank is the damped credit, plus the jumps.
func (s *solver) damp(b *block) {
	ranks, next, damping, toAll := b.Values, b.Gathered[:len(b.Values)], s.damping, b.Global.toAll
	for i, credit := range next {
		next[i] = float64(damping*credit) + toAll // the conversion forbids a fused multiply-add
	}
	if s.seeds != nil {
		for i := range next {
			next[i] += float64(b.Global.toSeeds * s.seeds[b.Node(i)])
		}
	}
	if b.Global.sweeping() {
		s.settleSelfLoops(b, next)
	}
	var mass, change float64
	for i, rank := range next {
		mass += rank
		change += math.Abs(rank - ranks[i])
		ranks[i] = rank
	}
	b.Tally.addRanks(mass, change, b.Roundings())
}

// decide is the driver: it bounds the error, and shares out the next jumps.
func (s *solver) decide(round int, g *global, tallies []tally) (stop bool) {
	total := merge(tallies)
	if round > 0 {
		g.prove(total, s.damping)
	}
	g.danglingError = total.danglingError
	g.toAll, g.toSeeds = s.jumps(g.mass, total.dangling)
	return s.plan(round, g)
}

// jumps returns the rank that each node gets, and that the seeds share.
func (s *solver) jumps(mass, dangling float64) (toAll, toSeeds float64) {
	restart, spread := float64((1-s.damping)*mass), float64(s.damping*dangling)
	switch {
	case s.seeds == nil:
		return (restart + spread) / s.nodes, 0
	case s.uniformDangling:
		return spread / s.nodes, restart
	default:
		return 0, restart + spread
	}
}
