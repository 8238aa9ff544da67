package pagerank

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"github.com/rondo/rondo/datasets/webgraph"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/publicdata"
)

// hardShapes mix slowly, or are hard on rounding.
var hardShapes = map[string]func(nodes int) web{
	"path": path, "cycle": cycle, "backward cycle": backwardCycle, "two-way path": twoWayPath,
	"barbell": barbell, "sticky": sticky, "lopsided": lopsided, "star": star, "in-star": inStar, "crawl": crawl,
	"leaky": leaky, "sticky and leaky": stickyAndLeaky,
}

func allOn(node int) Option { return Start(maps.All(map[string]float64{strconv.Itoa(node): 1})) }

// checkBound makes a run that need not converge, and holds it to its own bound.
func checkBound(t tester, exact truth, m method, g *graph.Graph, options []Option) *Ranks {
	t.Helper()
	ranks, err := m.rank(t.Context(), g, options...)
	if err != nil && !errors.Is(err, ErrNotConverged) {
		t.Fatalf("%s: %v", m, err)
	}
	if off := exact.distance(ranks); !(off <= ranks.ErrorBound()) {
		t.Fatalf("%s: after %d rounds the error %g is above the bound %g", m, ranks.Rounds(), off, ranks.ErrorBound())
	}
	if least := slices.Min(scores(ranks)); math.Signbit(least) {
		t.Fatalf("%s: a rank is %g", m, least)
	}
	return ranks
}

func TestErrorNeverExceedsTheBound(t *testing.T) {
	weight := rapid.OneOf(rapid.Float64Range(0.001, 1000), rapid.SampledFrom([]float64{0, 1e-290, 1e-12, 1e12, 1e290}))
	rapid.Check(t, func(t *rapid.T) {
		var w web
		if rapid.Bool().Draw(t, "random") {
			w = drawWeb(t, weight)
		} else {
			shape := rapid.SampledFrom(slices.Sorted(maps.Keys(hardShapes))).Draw(t, "shape")
			w = hardShapes[shape](rapid.IntRange(2, 100).Draw(t, "nodes"))
		}
		model, g := drawModel(t, w.nodes), w.build(t)
		exact, options := wideSolve(w, model), model.options()
		if rapid.Bool().Draw(t, "started") {
			options = append(options, allOn(rapid.IntRange(0, w.nodes-1).Draw(t, "start")))
		}
		limits := []Option{
			MaxRounds(1), MaxRounds(2), MaxRounds(3), MaxRounds(rapid.IntRange(4, 200).Draw(t, "cap")),
			Tolerance(math.Pow(10, -rapid.Float64Range(0, 15).Draw(t, "digits"))), Tolerance(0),
		}
		for _, m := range []method{byPower, bySweeps} {
			for _, limit := range limits {
				checkBound(t, exact, m, g, append(options, limit))
			}
		}
		checkBound(t, exact, byDefault, g, model.options(Rounds(rapid.IntRange(0, 30).Draw(t, "rounds"))))
	})
}

func TestBoundHoldsAcrossPartitions(t *testing.T) {
	const nodes = severalPartitions
	for name, shape := range hardShapes {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := shape(nodes)
			g := w.build(t)
			for _, model := range []model{{damping: 0.5}, {damping: 0.85, seeds: map[int]float64{3: 1, 1<<13 - 2: 2.5}, uniformDangling: true}} {
				exact := wideSolve(w, model)
				for _, m := range []method{byPower, bySweeps} {
					for _, limit := range []Option{MaxRounds(2), MaxRounds(9), Tolerance(1e-4), Tolerance(0)} {
						checkBound(t, exact, m, g, model.options(limit))
					}
				}
			}
		})
	}
}

// Real rounding stays far from its worst case, so the runs above would not miss
// an allowance. A term may be rounded once for each that is added after it.
func TestFloorAllowsForLongSums(t *testing.T) {
	const damping = 0.5
	halfLost := cycle(1 << 13)
	for node := range halfLost.nodes {
		halfLost.lose(node, 1)
	}
	for name, c := range map[string]struct {
		web              web
		share, roundings float64 // the rank that passes through the sum, and its length
	}{
		"a hub's pieces":           {star(severalPartitions), 1.0 / 3, 256},
		"a block's dangling nodes": {web{nodes: 1 << 13}, damping, 1024},
		"a block's lost shares":    {halfLost, damping / 2, 1024},
	} {
		ranks, _ := byPower.rank(t.Context(), c.web.build(t), Damping(damping), Tolerance(0))
		if least := c.share * c.roundings * 0x1p-53 / (1 - damping); ranks.ErrorBound() < least {
			t.Errorf("%s: the bound %g is below %g", name, ranks.ErrorBound(), least)
		}
	}
}

// These terms of the proof matter only in cases that no small graph reaches.
func TestBoundAllowsForDrift(t *testing.T) {
	for name, c := range map[string]struct {
		before global
		round  tally
		want   float64
	}{
		"of the mass in a sweep": {global{mass: 2, phase: sweeps}, tally{mass: 2.25, change: 0.25}, (0.25 + 0.25) / 2},
		"of a very long sum":     {global{mass: 1, sumDrift: sumDrift(1 << 32)}, tally{mass: 1}, 4 * 0x1p-42 / 0.5},
	} {
		after := c.before
		if after.prove(c.round, 0.5); after.bound < c.want || after.bound > 1.001*c.want {
			t.Errorf("%s: the bound is %g, want %g", name, after.bound, c.want)
		}
	}
}

// Between two nodes that link only to themselves, the error shrinks by exactly
// d in a round, so no smaller bound would be true.
func TestBoundIsSharp(t *testing.T) {
	w := web{nodes: 2}
	w.link(0, 0, 1)
	w.link(1, 1, 1)
	for _, damping := range []float64{0.5, 0.85, 0.999} {
		model := model{damping: damping}
		exact := wideSolve(w, model)
		for _, rounds := range []int{1, 5, 20} {
			ranks := checkBound(t, exact, byPower, w.build(t), model.options(allOn(0), MaxRounds(rounds)))
			if off := exact.distance(ranks); ranks.ErrorBound() > 1.001*off {
				t.Errorf("damping %v, %d rounds: the bound is %g for an error of %g", damping, rounds, ranks.ErrorBound(), off)
			}
		}
	}
}

func TestBoundStaysNearTheError(t *testing.T) {
	w, model := crawl(severalPartitions), model{damping: DefaultDamping}
	g, exact := w.build(t), wideSolve(w, model)
	for _, m := range methods {
		for _, limit := range []Option{MaxRounds(10), Tolerance(1e-6), Tolerance(1e-10)} {
			ranks := checkBound(t, exact, m, g, model.options(limit))
			if off := exact.distance(ranks); ranks.ErrorBound() > 20*off {
				t.Errorf("%s, %d rounds: the bound is %g for an error of %g", m, ranks.Rounds(), ranks.ErrorBound(), off)
			}
		}
	}
}

func TestCappedRunKeepsItsRanks(t *testing.T) {
	g := graphOf(t, "a b, b c, c a, tail a")
	for _, m := range methods {
		ranks, err := m.rank(t.Context(), g, MaxRounds(1))
		if !errors.Is(err, ErrNotConverged) || !strings.Contains(err.Error(), "ran out") {
			t.Fatalf("%s: %v", m, err)
		}
		oneRound := []float64{.15/4 + .85/2, .25, .25, .15 / 4}
		if !floats.EqualApprox(scores(ranks), oneRound, 1e-15) || ranks.Rounds() != 1 || ranks.ErrorBound() <= DefaultTolerance {
			t.Errorf("%s: %v after %d rounds, with the bound %g", m, scores(ranks), ranks.Rounds(), ranks.ErrorBound())
		}
	}
}

func TestUnprovableToleranceGivesTheBestRanks(t *testing.T) {
	w := crawl(300)
	g, exact := w.build(t), wideSolve(w, model{damping: DefaultDamping})
	for _, m := range methods {
		for _, options := range [][]Option{{Tolerance(0)}, {Tolerance(1e-17)}, {Tolerance(1e-17), MaxRounds(100_000)}} {
			ranks, err := m.rank(t.Context(), g, options...)
			if !errors.Is(err, ErrNotConverged) || !strings.Contains(err.Error(), "float64 cannot prove") {
				t.Fatalf("%s: %v", m, err)
			}
			if off := exact.distance(ranks); off > ranks.ErrorBound() || ranks.ErrorBound() > 1e-12 || ranks.Rounds() > 250 {
				t.Errorf("%s: error %g and bound %g after %d rounds", m, off, ranks.ErrorBound(), ranks.Rounds())
			}
		}
	}
}

func TestDefaultCapIsEnough(t *testing.T) {
	for name, shape := range hardShapes {
		for _, nodes := range []int{2, 50} {
			g := shape(nodes).build(t)
			for _, damping := range []float64{0, 1e-9, 0.3, 0.85, 0.99} {
				for _, tolerance := range []float64{10, 0.5, 1e-4, 1e-10} {
					for _, m := range []method{byPower, bySweeps} {
						ranks, err := m.rank(t.Context(), g, Damping(damping), Tolerance(tolerance), allOn(nodes-1))
						if err != nil || ranks.ErrorBound() > tolerance {
							t.Fatalf("%s of %d, damping %v, tolerance %v, %s: %v", name, nodes, damping, tolerance, m, err)
						}
					}
				}
			}
		}
	}
}

func TestSweepsProveWhatPlainRoundsCan(t *testing.T) {
	for name, shape := range hardShapes {
		g := shape(severalPartitions).build(t)
		for _, damping := range []float64{0.3, 0.7} {
			best, _ := byPower.rank(t.Context(), g, Damping(damping), Tolerance(0), allOn(0))
			if _, err := bySweeps.rank(t.Context(), g, Damping(damping), Tolerance(2*best.ErrorBound()), allOn(0)); err != nil {
				t.Errorf("%s, damping %v: %v", name, damping, err)
			}
		}
	}
}

func TestElevenDigitsAreProvenOnACrawl(t *testing.T) {
	b := graph.NewBuilder(graph.Rules{})
	if err := webgraph.Read(t.Context(), b, publicdata.Path(t, "webgraph/cnr-2000/cnr-2000.graph"), nil); err != nil {
		t.Fatal(err)
	}
	g := mustBuild(t, b)
	const tolerance = 1e-11
	swept, plain := byDefault.converge(t, g, Tolerance(tolerance)), byPower.converge(t, g, Tolerance(tolerance))
	t.Logf("%d rounds by default, %d by the power method", swept.Rounds(), plain.Rounds())
	if apart := floats.Distance(scores(swept), scores(plain), 1); max(swept.ErrorBound(), plain.ErrorBound()) > tolerance || apart > 2*tolerance {
		t.Errorf("the solvers are %g apart, with the bounds %g and %g", apart, swept.ErrorBound(), plain.ErrorBound())
	}
	if swept.Rounds() >= plain.Rounds() {
		t.Error("the default solver saves no rounds")
	}
}
