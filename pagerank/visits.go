package pagerank

import (
	"context"
	"math"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/numeric"
	"github.com/rondo/rondo/iterate"
)

// visits is a row of Z: how often a surfer from each node comes to one target.
type visits struct {
	nodes []visitor
	// bound is on the error of each.
	bound float64
}

func (v visits) from(node int) interval { return around(v.nodes[node].visits, v.bound) }

// A visitor's visits are those at the start and by dangling, plus its links' targets' times perWeight.
type visitor struct{ visits, fixed, perWeight float64 }

type visitTally struct{ change, rounding float64 }

// countVisits runs PageRank's rounds against the links. It takes the visits after a
// dangling node as known. A round contracts the largest error by the damping.
func (s *solver) countVisits(ctx context.Context, target int, afterDangling interval, tolerance float64) (visits, error) {
	type part = iterate.Part[visitor, float64, float64, visitTally]
	d, rounds := s.damping, s.within(tolerance).maxRounds
	start := func(node int) (v visitor) {
		if out := s.graph.OutWeight(node); out > 0 {
			v.fixed, v.perWeight = d*afterDangling.middle()*(s.graph.LostWeight(node)/out), d/out
		} else {
			v.fixed = d * afterDangling.middle()
		}
		if node == target {
			v.fixed++
		}
		v.visits = v.fixed
		return v
	}
	result, err := iterate.PartProgram[visitor, float64, float64, visitTally]{
		Name: "visits", Lists: graph.OutLists | graph.ListWeights, Reads: graph.OutLists, Width: 1,
		Settings: iterate.Settings{"the target": target, "the damping": d, "the tolerance": tolerance},
		Dense:    func(*float64) bool { return true },
		Step: func(p *part) {
			if p.Round > 0 {
				sweepVisits(p)
				return
			}
			for i := range p.Values {
				p.Values[i] = start(p.First + i)
				p.Messages[i] = p.Values[i].visits
			}
		},
		Drive: func(round int, bound *float64, tallies []visitTally) bool {
			var most visitTally
			for _, t := range tallies {
				most = visitTally{max(most.change, t.change), max(most.rounding, t.rounding)}
			}
			*bound = (float64(d*most.change) + most.rounding) / (1 - d)
			return round > 0 && (*bound <= tolerance || most.change <= most.rounding || round >= rounds)
		},
	}.Run(ctx, s.graph, s.executor)
	return visits{result.Values, result.Global + afterDangling.width()/2}, err
}

// sweepVisits reads the part's own fresh values.
func sweepVisits(p *iterate.Part[visitor, float64, float64, visitTally]) {
	own := p.Messages
	copy(own, p.Published[p.First:])
	for i := range p.Values {
		v, targets, weights, sum := &p.Values[i], p.Out(i), p.OutWeights(i), 0.0
		for at, node := range targets {
			visits := p.Published[node]
			if place := uint(int(node) - p.First); place < uint(len(own)) {
				visits = own[place]
			}
			if weights != nil {
				visits = float64(visits * weights[at])
			}
			sum += visits
		}
		next := v.fixed + float64(sum*v.perWeight)
		if change := math.Abs(next - v.visits); change > p.Tally.change {
			p.Tally.change = change
		}
		if rounding := next * float64(len(targets)+otherRoundings) * numeric.Unit; rounding > p.Tally.rounding {
			p.Tally.rounding = rounding
		}
		v.visits, own[i] = next, next
	}
}
