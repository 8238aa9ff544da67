package pagerank

import (
	"math"
	"testing"
)

// sweepsAlone is how many rounds it takes to shrink the error by d² in each, which
// is what sweeps do where links go both ways.
func sweepsAlone(damping, tolerance float64) int {
	return int(math.Log(tolerance) / math.Log(damping*damping))
}

func TestLeapsSaveRounds(t *testing.T) {
	g := twoWayPath(64).build(t)
	for _, damping := range []float64{0.85, 0.95} {
		got := bySweeps.converge(t, g, Damping(damping), allOn(0)).Rounds()
		if alone := sweepsAlone(damping, DefaultTolerance); 6*got > 5*alone {
			t.Errorf("damping %v: %d rounds, and about %d without leaps", damping, got, alone)
		}
	}
}

func TestLeapsEndWhereTheyDoNotPay(t *testing.T) {
	const nodes = 1000
	backwardPath, rings := web{nodes: nodes}, web{nodes: nodes}
	for node := 1; node < nodes; node++ {
		backwardPath.link(node, node-1, 1)
		rings.link(node, node/20*20+(node+19)%20, 1)
	}
	for name, w := range map[string]web{"backward path": backwardPath, "rings": rings} {
		g := w.build(t)
		for _, damping := range []float64{0.85, 0.95} {
			swept, plain := bySweeps.converge(t, g, Damping(damping), allOn(nodes-1)).Rounds(), byPower.converge(t, g, Damping(damping), allOn(nodes-1)).Rounds()
			if swept > plain {
				t.Errorf("%s, damping %v: %d rounds, and %d by the power method", name, damping, swept, plain)
			}
		}
	}
}

// No cap may end a run inside a leap, where the values are not the latest ranks.
func TestEveryCapKeepsTheBoundAndGainsOnAnEarlierOne(t *testing.T) {
	for _, shape := range []func(int) web{twoWayPath, barbell, crawl} {
		w := shape(60)
		g, exact := w.build(t), wideSolve(w, model{damping: DefaultDamping})
		earlier := math.NaN()
		for rounds := 1; rounds <= 30; rounds++ {
			ranks := checkBound(t, exact, bySweeps, g, []Option{allOn(0), Tolerance(0), MaxRounds(rounds)})
			if bound := ranks.ErrorBound(); ranks.Rounds() != rounds || bound == earlier && bound < farthest {
				t.Fatalf("a cap of %d gave %d rounds, and the bound %g after %g", rounds, ranks.Rounds(), bound, earlier)
			}
			earlier = ranks.ErrorBound()
		}
	}
}
