package pagerank

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/rondo/rondo/graph"
)

func drawWeights(t *rapid.T) *rapid.Generator[float64] {
	if rapid.Bool().Draw(t, "weighted") {
		return rapid.OneOf(rapid.Float64Range(0.001, 1000), rapid.Just(0.0))
	}
	return rapid.Just(1.0)
}

func (w web) with(links ...graph.Edge) web {
	w.links = slices.Concat(w.links, links)
	return w
}

// mirrored is what the rule Undirected makes of w.
func (w web) mirrored() web {
	for _, e := range w.links {
		if e.Source != e.Target {
			w = w.with(graph.Edge{Source: e.Target, Target: e.Source, Weight: e.Weight})
		}
	}
	return w
}

// trueGains solves once for each source. It has NaN for a node that is none.
func trueGains(t tester, w web, m model, target int, undirected bool) []float64 {
	gains, solved := make([]float64, w.nodes), func(w web) web { return w }
	if undirected {
		solved = web.mirrored
	}
	before := denseSolve(t, solved(w), m)[target]
	for source := range gains {
		gains[source] = denseSolve(t, solved(w.with(graph.Edge{Source: source, Target: target, Weight: 1})), m)[target] - before
	}
	gains[target] = math.NaN()
	for _, e := range solved(w).links {
		if e.Target == target {
			gains[e.Source] = math.NaN()
		}
	}
	return gains
}

func checkSuggestions(t tester, found Suggestions, gains []float64, n int) {
	t.Helper()
	const solveError = 1e-12
	for i, link := range found.Links {
		gain := gains[link.Source]
		if !(math.Abs(link.Rank-gain) <= found.Bound/4+solveError) {
			t.Fatalf("link %d, from %d, gains %g, want %g within %g", i, link.Source, link.Rank, gain, found.Bound)
		}
		gains[link.Source] = math.NaN()
		best := slices.MaxFunc(append([]float64{gain}, slices.DeleteFunc(slices.Clone(gains), math.IsNaN)...), func(a, b float64) int { return int(math.Copysign(1, a-b)) })
		for other, more := range gains {
			if more > gain+found.Bound+solveError || other < link.Source && more > best-found.Bound/2+solveError {
				t.Fatalf("link %d is from %d and gains %g, but %d gains %g", i, link.Source, gain, other, more)
			}
		}
	}
	if left := len(slices.DeleteFunc(gains, math.IsNaN)); len(found.Links) != n && left > 0 || len(found.Links) > n {
		t.Fatalf("%d links of %d, with %d sources left", len(found.Links), n, left)
	}
}

func TestSuggestionsAreThoseOfBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := drawWeb(t, drawWeights(t))
		m, target, n := drawModel(t, w.nodes), rapid.IntRange(0, w.nodes-1).Draw(t, "target"), rapid.IntRange(1, 12).Draw(t, "n")
		undirected, tolerance := rapid.Bool().Draw(t, "undirected"), rapid.SampledFrom([]float64{1e-9, 1e-3}).Draw(t, "tolerance")
		g := w.buildBy(t, graph.Rules{Undirected: undirected})
		s, err := byDefault.converge(t, g, m.options(Tolerance(tolerance))...).newSearch(t.Context(), strconv.Itoa(target))
		if err != nil {
			t.Fatal(err)
		}
		// Without long walks, the solves settle the leaders.
		s.longestWalk = rapid.SampledFrom([]int{0, 10, s.longestWalk}).Draw(t, "longest walk")
		found, err := s.best(t.Context(), n)
		if err != nil && (m.damping <= 0.9 || !errors.Is(err, ErrNotConverged) || found.Bound > 1e-6) {
			t.Fatal(err)
		}
		checkSuggestions(t, found, trueGains(t, w, m, target, undirected), n)
	})
}

// All sources far from the target gain alike, and one solve for each would take minutes.
func TestManyTiesNeedNoSolves(t *testing.T) {
	for name, w := range map[string]web{"a cycle": cycle(severalPartitions), "a star": star(severalPartitions), "a two-way path": twoWayPath(3000)} {
		g := w.build(t)
		ranks := byDefault.converge(t, g)
		found, err := ranks.Suggest(t.Context(), "1000", 10)
		if err != nil || len(found.Links) != 10 || found.Solves > 20 {
			t.Fatalf("%s: got %+v (%v)", name, found, err)
		}
		for _, link := range found.Links[:3] {
			after := byDefault.converge(t, w.with(graph.Edge{Source: link.Source, Target: 1000, Weight: 1}).build(t))
			if gain := after.At(1000) - ranks.At(1000); math.Abs(gain-link.Rank) > 3*DefaultTolerance {
				t.Errorf("%s: the link from %d gains %g, not %g", name, link.Source, gain, link.Rank)
			}
		}
	}
}

func TestOnlyCrawledPagesAreSuggested(t *testing.T) {
	b := builderOf(t, "a b, a c, b a, d a", graph.Rules{})
	batch := b.NewBatch()
	for _, page := range []string{"a", "b", "d"} {
		batch.SetInteger([]byte(page), "crawled", 1)
	}
	found, err := byDefault.converge(t, mustBuild(t, b)).Suggest(t.Context(), "d", 10)
	if err != nil || len(found.Links) != 2 || max(found.Links[0].Source, found.Links[1].Source) != 1 {
		t.Errorf("got %+v (%v)", found, err)
	}
}
