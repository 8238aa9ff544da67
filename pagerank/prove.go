package pagerank

import (
	"context"
	"fmt"
	"math"
	"strings"
)

// proveOrder solves in stages, since a driver sees no ranks. Each aims at the least gap that the one before has shown.
func (s *solver) proveOrder(ctx context.Context) (*Ranks, error) {
	const firstGoal, boldestStep = 0.25, 1e-3 // a gap may be narrow only because two ranks are crossing
	stage, before := *s, &Ranks{}
	for stage.tolerance = max(firstGoal, s.tolerance); ; {
		ranks, err := solveTogether(ctx, []*solver{&stage})
		if err != nil {
			return nil, err
		}
		r := ranks[0]
		if r.model.settings = s.settings; s.capped {
			stage.maxRounds -= r.rounds
		}
		r.model.startByName, r.model.provesTop = nil, 0
		r.follow(before)
		gap, doubts := r.gaps(s.provesTop)
		if doubts == nil {
			return r, nil
		} else if r.bound > stage.tolerance || r.bound <= s.tolerance || stage.maxRounds == 0 {
			return r, r.cannotSeparate(doubts)
		}
		stage.start, stage.tolerance, before = r.values, max(s.tolerance, gap, r.bound*boldestStep), r
	}
}

// follow counts in the rounds of the run that gave r its start.
func (r *Ranks) follow(before *Ranks) {
	for i := range r.bounds {
		r.bounds[i].round += before.rounds
	}
	r.rounds, r.bounds = before.rounds+r.rounds, append(before.bounds, r.bounds...)
}

// A doubt is about two nodes, of which the upper has the position.
type doubt struct{ position, upper, lower int }

// gaps compares the n highest with their next. Two errors add up to no more than the bound.
func (r *Ranks) gaps(n int) (least float64, doubts []doubt) {
	least, upper, position := math.Inf(1), 0, 0
	for node, rank := range r.TopNodes(min(n, r.Len()) + 1) {
		if gap := r.values[upper] - rank; position > 0 {
			if least = min(least, gap); gap <= r.bound {
				doubts = append(doubts, doubt{position, upper, node})
			}
		}
		upper, position = node, position+1
	}
	return least, doubts
}

func (r *Ranks) cannotSeparate(doubts []doubt) error {
	const mostNamed = 10
	var lines []string
	for _, d := range doubts[:min(len(doubts), mostNamed)] {
		lines = append(lines, fmt.Sprintf("  %q and %q, at positions %d and %d, which differ by %.3g",
			r.model.graph.Name(d.upper), r.model.graph.Name(d.lower), d.position, d.position+1, r.values[d.upper]-r.values[d.lower]))
	}
	if len(doubts) > mostNamed {
		lines = append(lines, fmt.Sprintf("  and %d more pairs", len(doubts)-mostNamed))
	}
	return fmt.Errorf("%w: the error bound %.3g cannot separate\n%s", ErrNotConverged, r.bound, strings.Join(lines, "\n"))
}
