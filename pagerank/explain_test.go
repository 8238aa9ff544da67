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

	"github.com/rondo/rondo/graph"
)

func TestSharesAreThoseOfADenseSolve(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := drawWeb(t, drawWeights(t))
		m, node := drawModel(t, w.nodes), rapid.IntRange(0, w.nodes-1).Draw(t, "node")
		ranks := rapid.SampledFrom(methods).Draw(t, "method").converge(t, w.build(t), m.options()...)
		e, err := ranks.Explain(t.Context(), strconv.Itoa(node))
		if err != nil {
			t.Fatal(err)
		}
		x, out, to := denseSolve(t, w, m), make([]float64, w.nodes), map[int]float64{}
		for _, link := range w.links {
			if out[link.Source] += link.Weight; link.Target == node {
				to[link.Source] += link.Weight
			}
		}
		for _, l := range w.losses {
			out[l.node] += l.weight
		}
		restart, _ := m.jumpWeights(w.nodes)
		sum := e.Jump + e.Dangling
		for i, link := range e.Links {
			want := m.damping * x[link.Source] * to[link.Source] / max(out[link.Source], 1e-300)
			if sum += link.Rank; math.Abs(link.Rank-want) > DefaultTolerance || i > 0 && link.Rank > e.Links[i-1].Rank {
				t.Fatalf("got %+v, and want %g from %d", e, want, link.Source)
			}
		}
		if len(e.Links) != len(to) || math.Abs(sum-x[node]) > DefaultTolerance || math.Abs(e.Jump-(1-m.damping)*restart[node]/floats.Sum(restart)) > 1e-15 {
			t.Fatalf("got %+v, which adds up to %g, not %g", e, sum, x[node])
		}
		var order []int
		for node := range ranks.TopNodes(w.nodes) {
			order = append(order, node)
		}
		if order[e.Position-1] != node {
			t.Fatalf("the position is %d in %v", e.Position, order)
		}
	})
}

func TestAWarmRunAfterEditsAgreesWithAFreshOne(t *testing.T) {
	w, m := leaky(severalPartitions), model{damping: 0.85, seeds: map[int]float64{3: 1, 9000: 2}, uniformDangling: true}
	g, gone, added := w.build(t), w.links[5000], graph.Edge{Source: 12_000, Target: 7, Weight: 1}
	edited, err := g.Edited(t.Context(), []graph.Edit{{Edge: gone, Remove: true}, {Edge: added}})
	if err != nil {
		t.Fatal(err)
	}
	before := byDefault.converge(t, g, m.options()...)
	after, err := before.After(t.Context(), edited)
	if err != nil {
		t.Fatal(err)
	}
	w.links = slices.DeleteFunc(w.with(added).links, func(e graph.Edge) bool { return e == gone })
	if off := wideSolve(w, m).distance(after); off > after.ErrorBound() || after.Rounds() >= before.Rounds() {
		t.Errorf("off by %g, with the bound %g, after %d rounds; a cold run took %d", off, after.ErrorBound(), after.Rounds(), before.Rounds())
	}
	count, last := 0, 1.0
	for node, change := range before.Changes(after, math.MaxInt) {
		if change != after.At(node)-before.At(node) || math.Abs(change) > last {
			t.Fatalf("change %d is %g, after %g", count, change, last)
		}
		count, last = count+1, math.Abs(change)
	}
	if count != w.nodes {
		t.Errorf("%d changes", count)
	}
}

func TestAProvenOrderIsTheTrueOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := drawWeb(t, drawWeights(t))
		m, n := drawModel(t, w.nodes), rapid.IntRange(1, 5).Draw(t, "n")
		ranks, err := Rank(t.Context(), w.build(t), m.options(ProveTop(n))...)
		if err != nil && !errors.Is(err, ErrNotConverged) {
			t.Fatal(err)
		}
		x := denseSolve(t, w, m)
		sorted, position, leastGap := slices.Sorted(slices.Values(x)), 0, 1.0
		slices.Reverse(sorted)
		for node := range ranks.TopNodes(n) {
			if position++; position < len(sorted) {
				leastGap = min(leastGap, sorted[position-1]-sorted[position])
			}
			if err == nil && x[node] != sorted[position-1] {
				t.Fatalf("position %d has the node %d of %v", position, node, x)
			}
		}
		if err != nil && leastGap > 2*DefaultTolerance || err == nil && leastGap == 0 {
			t.Fatalf("the least gap is %g, and the error %v", leastGap, err)
		}
	})
}

func TestAProofStopsAboutAsSoonAsItCan(t *testing.T) {
	g := crawl(severalPartitions).build(t)
	for _, n := range []int{1, 10, 100} {
		proven, soonest := byPower.converge(t, g, ProveTop(n)), 0
		for doubts := []doubt{{}}; doubts != nil; {
			soonest++
			_, doubts = byPower.converge(t, g, Rounds(soonest)).gaps(n)
		}
		if rounds := slices.Sorted(maps.Keys(maps.Collect(proven.Convergence()))); proven.Rounds() > soonest+2 || len(rounds) != proven.Rounds() {
			t.Errorf("the top %d took the rounds %v, and %d would do", n, rounds, soonest)
		}
	}
	if _, err := Rank(t.Context(), graphOf(t, "a b, a c"), ProveTop(1)); err == nil || !strings.Contains(err.Error(), `"b" and "c", at positions 1 and 2`) {
		t.Errorf("a tie: %v", err)
	}
}
