package pagerank

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"maps"
	"math"
	"math/bits"
	"math/rand/v2"
	goruntime "runtime"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/iterate"
	"github.com/rondo/rondo/runtime"
)

func TestBadOptions(t *testing.T) {
	g := graphOf(t, "a b")
	for name, options := range map[string][]Option{
		"damping 1":          {Damping(1)},
		"negative damping":   {Damping(-0.1)},
		"damping NaN":        {Damping(math.NaN())},
		"negative tolerance": {Tolerance(-1)},
		"tolerance NaN":      {Tolerance(math.NaN())},
		"endless tolerance":  {Tolerance(math.Inf(1))},
		"a cap of 0":         {MaxRounds(0)},
		"negative rounds":    {Rounds(-1)},
		"rounds and a cap":   {Rounds(3), MaxRounds(3)},
		"rounds and a start": {Rounds(3), allOn(0)},
	} {
		if ranks, err := Rank(t.Context(), g, options...); ranks != nil || !errors.Is(err, ErrOption) || !errors.Is(Check(options...), ErrOption) {
			t.Errorf("%s: Rank says %v, and Check %v", name, err, Check(options...))
		}
	}
	if err := Check(Damping(0), Tolerance(0), MaxRounds(1)); err != nil {
		t.Error(err)
	}
}

func TestBadSeedsAndStarts(t *testing.T) {
	type byName = map[string]float64
	twice := func(first, second float64) iter.Seq2[string, float64] {
		return func(yield func(string, float64) bool) { _ = yield("a", first) && yield("a", second) }
	}
	g := graphOf(t, "a b")
	for _, c := range []struct {
		option Option
		want   string
	}{
		{Seeds(byName{"a": 1, "z": 1}), `"z" is not a node`},
		{Seeds(byName{"a": -1}), "negative"},
		{Seeds(byName{"a": math.NaN()}), "not a finite number"},
		{Seeds(byName{"a": 0}), "no seed has a weight above 0"},
		{Seeds(nil), "no seed has a weight above 0"},
		{SeedsFrom(twice(1, 0)), `"a" comes twice`},
		{SeedsFrom(twice(0, 1)), `"a" comes twice`},
		{Start(maps.All(byName{"z": 1})), "names no node"},
		{Start(maps.All(byName{"a": -1})), "negative or not finite"},
		{Start(maps.All(byName{"a": math.Inf(1)})), "negative or not finite"},
		{Start(maps.All(byName{"a": 0, "b": 0})), "above 0"},
		{Start(maps.All(byName{"a": math.MaxFloat64, "b": math.MaxFloat64})), "finite number"},
	} {
		if ranks, err := Rank(t.Context(), g, c.option); ranks != nil || err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want an error with %q", err, c.want)
		}
	}
	if _, err := Rank(t.Context(), nil); err == nil {
		t.Error("a nil graph was ranked")
	}
}

func TestEmptyGraph(t *testing.T) {
	for _, m := range methods {
		ranks := m.converge(t, web{}.build(t))
		if _, found := ranks.Of("a"); found || ranks.Len()+len(maps.Collect(ranks.All()))+len(maps.Collect(ranks.Top(3))) != 0 {
			t.Errorf("%s: the result is not empty", m)
		}
	}
}

func TestSameBytesOnAnyThreads(t *testing.T) {
	for _, w := range []web{crawl(5 * severalPartitions), sticky(severalPartitions), leaky(severalPartitions)} {
		g := w.build(t)
		edges := slices.Collect(g.All())
		for _, m := range methods {
			first := m.converge(t, g, Tolerance(1e-5), On(iterate.Threads(1)))
			for _, threads := range []int{1, 2, 8} {
				again := m.converge(t, g, Tolerance(1e-5), On(iterate.Threads(threads)))
				if !slices.Equal(scores(again), scores(first)) || again.ErrorBound() != first.ErrorBound() || again.Rounds() != first.Rounds() {
					t.Errorf("%s: %d threads give another result", m, threads)
				}
			}
		}
		if !slices.Equal(slices.Collect(g.All()), edges) {
			t.Error("the graph has changed")
		}
	}
}

func TestDefaultSweepsOnlyWhereLinksAreNear(t *testing.T) {
	scattered, random := web{nodes: 2 * severalPartitions}, rand.New(rand.NewPCG(3, 4))
	for range 3 * scattered.nodes {
		scattered.link(random.IntN(scattered.nodes), random.IntN(scattered.nodes), 1)
	}
	for name, c := range map[string]struct {
		web  web
		want method
	}{"a crawl": {crawl(severalPartitions), bySweeps}, "one partition": {crawl(500), byPower}, "scattered links": {scattered, byPower}} {
		g := c.web.build(t)
		if !slices.Equal(scores(byDefault.converge(t, g)), scores(c.want.converge(t, g))) {
			t.Errorf("%s: the default solver is not %s", name, c.want)
		}
	}
}

func TestSweepsSaveRounds(t *testing.T) {
	for name, shape := range map[string]func(int) web{"crawl": crawl, "sticky": sticky} {
		g := shape(severalPartitions).build(t)
		swept, plain := bySweeps.converge(t, g, allOn(0)).Rounds(), byPower.converge(t, g, allOn(0)).Rounds()
		if 4*swept > 3*plain {
			t.Errorf("%s: %d rounds with sweeps, and %d without", name, swept, plain)
		}
	}
}

func TestOneSweepSettlesSelfLoops(t *testing.T) {
	ranks := bySweeps.converge(t, graphOf(t, "0 0, 1 1 9, 2 2, 2 2"), allOn(0))
	if ranks.Rounds() > 4 { // the opening, the sweep, one that proves it, and the closing
		t.Errorf("%d rounds", ranks.Rounds())
	}
}

func TestNodesWithTheSameInLinksTieAfterSweeps(t *testing.T) {
	// In a sweep, the first twin reads the old credit of node 3, and the second the new.
	const twin, otherTwin = 0, 7
	for nodes := 8; nodes < 40; nodes++ {
		w := crawl(nodes)
		w.links = slices.DeleteFunc(w.links, func(e graph.Edge) bool { return e.Target == twin || e.Target == otherTwin })
		w.link(3, twin, 1)
		w.link(3, otherTwin, 1)
		g := w.build(t)
		for tolerance := 1.0; tolerance > 1e-10; tolerance /= 3 {
			if ranks := bySweeps.converge(t, g, Tolerance(tolerance)); ranks.At(twin) != ranks.At(otherTwin) {
				t.Fatalf("%d nodes, tolerance %g: %v and %v", nodes, tolerance, ranks.At(twin), ranks.At(otherTwin))
			}
		}
	}
}

// allocated returns the bytes that a run asks for, kept or not.
func allocated(t *testing.T, g *graph.Graph, options ...Option) float64 {
	t.Helper()
	var before, after goruntime.MemStats
	goruntime.ReadMemStats(&before)
	if _, err := Rank(t.Context(), g, append(options, Tolerance(0), On(iterate.Threads(2)))...); !errors.Is(err, ErrNotConverged) {
		t.Fatal(err)
	}
	goruntime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc)
}

func TestMemory(t *testing.T) {
	const nodes = 1 << 21 // enough to dwarf the padding of arrays to huge pages
	g := path(nodes).build(t)
	for name, options := range map[string][]Option{"plain": nil, "seeds": {Seeds(map[string]float64{"0": 1})}, "start": {allOn(0)}} {
		short, long := allocated(t, g, append(options, MaxRounds(2))...), allocated(t, g, append(options, MaxRounds(7))...)
		if short > 48*nodes {
			t.Errorf("%s: %.1f bytes a node", name, short/nodes)
		}
		if perRound := (long - short) / 5; perRound > nodes/50 {
			t.Errorf("%s: a round allocates %.0f bytes", name, perRound)
		}
	}
}

func TestStart(t *testing.T) {
	w := crawl(severalPartitions)
	g := w.build(t)
	earlier := byPower.converge(t, g, Tolerance(1e-11))
	scaled := map[string]float64{"gone": 5}
	for name, rank := range earlier.All() {
		scaled[name] = rank * 1000
	}
	w.nodes++
	w.link(7, w.nodes-1, 1)
	grown := w.build(t)
	for _, m := range methods {
		for _, start := range []Option{Start(earlier.All()), Start(maps.All(scaled))} {
			if rounds := m.converge(t, g, start).Rounds(); rounds != 1 {
				t.Errorf("%s: %d rounds from the answer", m, rounds)
			}
		}
		cold, warm := m.converge(t, grown), m.converge(t, grown, Start(earlier.All()))
		if apart := floats.Distance(scores(cold), scores(warm), 1); apart > 2*DefaultTolerance || warm.Rounds() >= cold.Rounds() {
			t.Errorf("%s: %d rounds with a start and %d without, ending %g apart", m, warm.Rounds(), cold.Rounds(), apart)
		}
	}
}

func TestNodesMissingFromAStartShareTheRest(t *testing.T) {
	ranks, _ := Rank(t.Context(), graphOf(t, "a a, b b, c c"), Damping(0.5), MaxRounds(1), Start(maps.All(map[string]float64{"b": 0.8})))
	if want := []float64{.1/2 + .5/3, .8/2 + .5/3, .1/2 + .5/3}; !floats.EqualApprox(scores(ranks), want, 1e-15) {
		t.Errorf("got %v, want %v", scores(ranks), want)
	}
}

func TestNodesThatNoSeedReachesGetZero(t *testing.T) {
	g := graphOf(t, "a b, b a, b c, x y, y x, y y, y a")
	for _, m := range methods {
		if got := scores(m.converge(t, g, Seeds(map[string]float64{"a": 1, "x": 0}))); got[3] != 0 || got[4] != 0 {
			t.Errorf("%s: %v", m, got)
		}
	}
}

func TestADampingOfMinusZeroKeepsTheOrder(t *testing.T) {
	ranks, err := Rank(t.Context(), path(200).build(t), Damping(math.Copysign(0, -1)), Seeds(map[string]float64{"7": 1}), UniformDangling())
	if err != nil {
		t.Fatal(err)
	}
	if top := maps.Collect(ranks.Top(1)); top["7"] != 1 {
		t.Error(top)
	}
}

func TestTiesAreInNameOrder(t *testing.T) {
	for edges, want := range map[string][]string{
		"5 10, 5 9, 5 100, 5 1, 1 5":     {"5", "1", "9", "10", "100"},
		"5 10, 5 9, 5 100, 5 one, one 5": {"5", "10", "100", "9", "one"},
	} {
		for _, m := range methods {
			var got []string
			for name := range m.converge(t, graphOf(t, edges)).Top(9) {
				got = append(got, name)
			}
			if !slices.Equal(got, want) {
				t.Errorf("%s: got %v, want %v", m, got, want)
			}
		}
	}
}

func TestTopAgreesWithAStableSort(t *testing.T) {
	// One round leaves many ties, at every height.
	for _, w := range []web{crawl(severalPartitions), path(severalPartitions), crawl(50)} {
		ranks := byPower.converge(t, w.build(t), Rounds(1))
		want := make([]int, w.nodes)
		for node := range want {
			want[node] = node
		}
		slices.SortStableFunc(want, func(a, b int) int { return cmp.Compare(ranks.At(b), ranks.At(a)) })
		for _, n := range []int{-1, 0, 1, 20, 257, 258, w.nodes, math.MaxInt} {
			var got []int
			for node, rank := range ranks.TopNodes(n) {
				if got = append(got, node); rank != ranks.At(node) {
					t.Fatalf("node %d is listed with %v, but has %v", node, rank, ranks.At(node))
				}
			}
			if !slices.Equal(got, want[:min(max(n, 0), w.nodes)]) {
				t.Errorf("the top %d of %d are wrong", n, w.nodes)
			}
		}
	}
}

func TestCancellation(t *testing.T) {
	g := crawl(severalPartitions).build(t)
	for _, m := range methods {
		ctx, cancel := context.WithCancel(t.Context())
		last := 0
		ranks, err := m.rank(ctx, g, On(runtime.Local{Observe: func(e runtime.Event) {
			if last = e.Round; last == 3 {
				cancel()
			}
		}}))
		cancel()
		if ranks != nil || !errors.Is(err, context.Canceled) || last != 3 {
			t.Errorf("%s: %v after round %d", m, err, last)
		}
	}
}

func TestProgressRunsFromZeroToOne(t *testing.T) {
	var done []float64
	observer := runtime.Local{Observe: func(e runtime.Event) { done = append(done, e.Done) }}
	ranks := byPower.converge(t, crawl(500).build(t), On(observer))
	if len(done) != ranks.Rounds()+1 || done[0] != 0 || done[len(done)-1] != 1 || !slices.IsSorted(done) {
		t.Errorf("%d rounds reported %v", ranks.Rounds(), done)
	}
}

func TestSortingTakesNoMoreThanTheMessagesDid(t *testing.T) {
	// These differ only in their lower halves, in runs both short and long.
	ranks := &Ranks{values: make([]float64, 1<<17)}
	for node := range ranks.values {
		ranks.values[node] = float64(1+bits.TrailingZeros(uint(node))) + float64(node*7919%1009)*0x1p-40
	}
	var before, after goruntime.MemStats
	goruntime.ReadMemStats(&before)
	last, count := -1, 0
	for node, rank := range ranks.TopNodes(ranks.Len()) {
		if last >= 0 && cmp.Or(cmp.Compare(ranks.At(last), rank), cmp.Compare(node, last)) <= 0 {
			t.Fatalf("node %d follows %d", node, last)
		}
		last, count = node, count+1
	}
	goruntime.ReadMemStats(&after)
	if bytes := int(after.TotalAlloc - before.TotalAlloc); count != ranks.Len() || bytes > 17*count {
		t.Errorf("%d nodes took %d bytes", count, bytes)
	}
}
