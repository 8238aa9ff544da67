package pagerank

import (
	"math"
	"math/big"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// denseSolve solves (I - dP) x = (1-d) v by LU decomposition.
func denseSolve(t tester, w web, m model) []float64 {
	t.Helper()
	restart, spread := m.jumpWeights(w.nodes)
	out := make([]float64, w.nodes)
	for _, e := range w.links {
		out[e.Source] += e.Weight
	}
	lost := make([]float64, w.nodes)
	for _, l := range w.losses {
		out[l.node] += l.weight
		lost[l.node] += l.weight
	}
	system := mat.NewDense(w.nodes, w.nodes, nil)
	add := func(row, column int, x float64) { system.Set(row, column, system.At(row, column)+x) }
	for _, e := range w.links {
		if e.Weight > 0 {
			add(e.Target, e.Source, -m.damping*e.Weight/out[e.Source])
		}
	}
	for source := range w.nodes {
		add(source, source, 1)
		dangling := 1.0
		if out[source] > 0 {
			dangling = lost[source] / out[source]
		}
		for target := range w.nodes {
			add(target, source, -m.damping*dangling*spread[target]/floats.Sum(spread))
		}
	}
	var x mat.VecDense
	jumps := floats.ScaleTo(make([]float64, w.nodes), (1-m.damping)/floats.Sum(restart), restart)
	if err := x.SolveVec(system, mat.NewVecDense(w.nodes, jumps)); err != nil {
		t.Fatalf("dense solve: %v", err)
	}
	return x.RawVector().Data
}

// A wide is the number high+low, and holds about 30 digits.
type wide struct{ high, low float64 }

func balanced(large, small float64) wide {
	high := large + small
	return wide{high, small - (high - large)}
}

func (a wide) plus(b wide) wide {
	sum := a.high + b.high
	kept := sum - a.high
	return balanced(sum, (a.high-(sum-kept))+(b.high-kept)+a.low+b.low)
}

func (a wide) times(b wide) wide {
	product := float64(a.high * b.high)
	return balanced(product, math.FMA(a.high, b.high, -product)+a.high*b.low+a.low*b.high)
}

func (a wide) over(b wide) wide {
	rough := a.high / b.high
	return balanced(rough, a.plus(b.times(wide{high: -rough})).high/b.high)
}

func shares(total wide, weights []float64) []wide {
	var sum wide
	for _, weight := range weights {
		sum = sum.plus(wide{high: weight})
	}
	parts := make([]wide, len(weights))
	for i, weight := range weights {
		parts[i] = wide{high: weight}.over(sum).times(total)
	}
	return parts
}

// truthError is far below any bound that float64 can prove.
const truthError = 1e-18

// A truth is within truthError of the exact ranks.
type truth []wide

// wideSolve runs the power method for as many rounds as the worst graph needs,
// so it depends on no residual.
func wideSolve(w web, m model) truth {
	damping, out := wide{high: m.damping}, make([]wide, w.nodes)
	for _, e := range w.links {
		out[e.Source] = out[e.Source].plus(wide{high: e.Weight})
	}
	for _, l := range w.losses {
		out[l.node] = out[l.node].plus(wide{high: l.weight})
	}
	passed := make([]wide, len(w.links))
	for i, e := range w.links {
		if e.Weight > 0 {
			passed[i] = wide{high: e.Weight}.over(out[e.Source]).times(damping)
		}
	}
	restartWeights, spreadWeights := m.jumpWeights(w.nodes)
	restart, spread := shares(balanced(1, -m.damping), restartWeights), shares(damping, spreadWeights)
	x, next := shares(wide{high: 1}, restartWeights), make([]wide, w.nodes)
	for distance := 2.0; distance > truthError; distance *= m.damping {
		var dangling wide
		for node, rank := range x {
			if out[node].high == 0 {
				dangling = dangling.plus(rank)
			}
		}
		for _, l := range w.losses {
			if l.weight > 0 {
				dangling = dangling.plus(wide{high: l.weight}.over(out[l.node]).times(x[l.node]))
			}
		}
		for node := range next {
			next[node] = restart[node].plus(dangling.times(spread[node]))
		}
		for i, e := range w.links {
			next[e.Target] = next[e.Target].plus(x[e.Source].times(passed[i]))
		}
		x, next = next, x
	}
	return x
}

func (exact truth) distance(r *Ranks) (l1 float64) {
	for node, rank := range exact {
		l1 += math.Abs(r.At(node) - rank.high - rank.low)
	}
	return l1
}

func TestWideSolveMatchesExactFractions(t *testing.T) {
	// With d = 7/8, x0 = 1/16 + 7/8 (x1/2) and x0 + x1 = 1.
	got := wideSolve(path(2), model{damping: 0.875})
	for node, want := range []*big.Rat{big.NewRat(8, 23), big.NewRat(15, 23)} {
		want.Sub(want, new(big.Rat).SetFloat64(got[node].high))
		want.Sub(want, new(big.Rat).SetFloat64(got[node].low))
		if off, _ := want.Float64(); math.Abs(off) > truthError {
			t.Errorf("node %d is off by %g", node, off)
		}
	}
}
