package pagerank

import "math"

// If the error goes on shrinking at its pace, k sweeps leave about q = pace^k of it.
// So if they lead from x to y, the solution is near (y - qx) / (1 - q), and a leap
// goes there. It takes no memory: x waits in the values, while the run-up keeps its
// ranks only in the messages. It needs no proof, since the next round's bound
// holds for any start.
type leap struct {
	lands int     // the round that ends it; 0 before the first
	pace  float64 // of the sweeps before it
	left  float64 // q
	// It has paid if the change is down to par by the time of the next. Where error
	// travels round the graph in place of shrinking, leaps only enlarge it.
	par    float64
	failed bool
}

// The pace shows only after some sweeps, and more of them at the start.
const firstLeap, sweepsBetween = 10, 4

// considerLeap follows a sweep, and begins a leap if the end is still far.
func (s *solver) considerLeap(g *global, goal float64) {
	last, pace := &g.leap, g.pace
	if last.lands > 0 && g.round == last.lands+sweepsBetween {
		last.failed = g.change > last.par
	}
	if last.failed || g.round < max(firstLeap, last.lands+sweepsBetween) || pace < 0.5 {
		return
	}
	// An even number of rounds also cancels error that swings. These leave about 0.3.
	rounds := 2 * max(2, math.Round(0.6/-math.Log(pace)))
	left, lands := math.Pow(pace, rounds), float64(g.round)+rounds
	if g.bound*left*pace <= goal || lands >= float64(min(s.maxRounds, enoughRounds(s.damping, s.tolerance))) {
		return
	}
	// A leap enlarges error of another pace. Up to this q, the sweeps between two make up for it.
	safe := (1 - math.Pow(s.damping, rounds+sweepsBetween/2)) / 2
	par := g.change * math.Pow((pace+s.damping)/2, rounds+sweepsBetween) // the pace slows as the quick error goes
	g.phase, g.leap = runUp, leap{lands: int(lands), pace: pace, left: min(left, safe), par: par}
}

func (l *leap) phaseAfter(round int) phase {
	switch round {
	case l.lands:
		return sweeps
	case l.lands - 1:
		return landing
	default:
		return runUp
	}
}

// finishInLeap completes a reduce, and returns where its ranks are to be kept.
func (s *solver) finishInLeap(b *block, next []float64) []float64 {
	for i, weight := range b.SelfLoops() {
		out := b.OutWeights[i]
		next[i] = settled(next[i], float64(b.Sent(i)*out), float64(s.damping*weight), out)
	}
	if b.Global.phase == runUp {
		return next
	}
	ahead := b.Global.leap.left / (1 - b.Global.leap.left)
	for i, rank := range next {
		// No rank may fall to 0, or the ranks might lose all their mass.
		if next[i] += float64((rank - b.Values[i]) * ahead); next[i] < rank/2 {
			next[i] = rank / 2
		}
	}
	return b.Values
}
