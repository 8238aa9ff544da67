package graph_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/tile"
)

type namedEdge struct {
	source, target string
	weight         float64
}

// model builds a graph the slow way, with maps and one sort.
func model(edges []namedEdge, extra []string, rules graph.Rules, weighted bool) (names []string, all []graph.Edge) {
	names = slices.Clone(extra)
	for _, e := range edges {
		names = append(names, e.source, e.target)
	}
	slices.Sort(names)
	names = slices.Compact(names)
	values := map[string]*big.Int{}
	for _, name := range names {
		if value, ok := new(big.Int).SetString(name, 10); ok {
			values[name] = value
		}
	}
	if len(values) == len(names) {
		slices.SortStableFunc(names, func(a, b string) int { return values[a].Cmp(values[b]) })
	}
	number := map[string]int{}
	for node, name := range names {
		number[name] = node
	}
	for _, e := range edges {
		source, target := number[e.source], number[e.target]
		if rules.Reverse {
			source, target = target, source
		}
		if source != target || !rules.DropSelfLoops {
			all = append(all, graph.Edge{Source: source, Target: target, Weight: e.weight})
		}
		if source != target && rules.Undirected {
			all = append(all, graph.Edge{Source: target, Target: source, Weight: e.weight})
		}
	}
	slices.SortFunc(all, func(a, b graph.Edge) int {
		return cmp.Or(a.Target-b.Target, a.Source-b.Source, cmp.Compare(a.Weight, b.Weight))
	})
	if !rules.MergeDuplicates {
		return names, all
	}
	var merged []graph.Edge
	for _, e := range all {
		last := len(merged) - 1
		if last < 0 || merged[last].Source != e.Source || merged[last].Target != e.Target {
			merged = append(merged, e)
		} else if weighted {
			merged[last].Weight += e.Weight
		}
	}
	return names, merged
}

// build adds runs of edges from several goroutines, by id where it can.
func build(t rapid.TB, edges []namedEdge, extra []string, rules graph.Rules, weighted bool, threads, runLength int) *graph.Graph {
	b := graph.NewBuilder(rules)
	b.Threads = threads
	for _, name := range extra {
		b.AddNode(name)
	}
	runs := slices.Collect(slices.Chunk(edges, runLength))
	var adders sync.WaitGroup
	for first := range threads {
		adders.Go(func() {
			batch := b.NewBatch()
			for i := first; i < len(runs); i += threads {
				addRun(batch, runs[i], weighted, i%5 != 4)
			}
		})
	}
	adders.Wait()
	g, err := b.Build(context.Background())
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func addRun(batch *graph.Batch, run []namedEdge, weighted, byID bool) {
	var ends []int64
	var weights []float64
	for _, e := range run {
		source, _ := strconv.ParseInt(e.source, 10, 64)
		target, _ := strconv.ParseInt(e.target, 10, 64)
		switch {
		case byID && strconv.FormatInt(source, 10) == e.source && strconv.FormatInt(target, 10) == e.target:
			if ends = append(ends, source, target); weighted {
				weights = append(weights, e.weight)
			}
		case weighted && (e.weight != 1 || len(run) == 1):
			batch.AddWeighted([]byte(e.source), []byte(e.target), e.weight)
		default:
			batch.Add([]byte(e.source), []byte(e.target))
		}
	}
	batch.AddIDs(ends, weights)
}

func checkAgainstModel(t rapid.TB, g *graph.Graph, edges []namedEdge, extra []string, rules graph.Rules) {
	names, want := model(edges, extra, rules, g.Weighted())
	if g.Nodes() != len(names) || g.Edges() != int64(len(want)) {
		t.Fatalf("%d nodes and %d edges, want %d and %d", g.Nodes(), g.Edges(), len(names), len(want))
	}
	if got := slices.Collect(g.All()); !slices.Equal(got, want) {
		t.Fatalf("edges start %v, want %v", got[:min(len(got), 20)], want[:min(len(want), 20)])
	}
	outWeight := make([]float64, len(names))
	for _, e := range want {
		outWeight[e.Source] += e.Weight // exact, as weights are small multiples of a quarter
	}
	for node, name := range names {
		found, ok := g.Find(name)
		if g.Name(node) != name || !ok || found != node || g.OutWeight(node) != outWeight[node] {
			t.Fatalf("node %d is %q, found at %d (%v), with out-weight %v; want %q and %v",
				node, g.Name(node), found, ok, g.OutWeight(node), name, outWeight[node])
		}
	}
}

func TestSmallGraphsMatchTheModel(t *testing.T) {
	small := rapid.Map(rapid.IntRange(0, 12), strconv.Itoa)
	kinds := []*rapid.Generator[string]{
		small,
		rapid.OneOf(small, rapid.Map(rapid.Int64(), func(id int64) string { return strconv.FormatInt(id, 10) })),
		rapid.OneOf(small, rapid.StringMatching(`[-+]?0{0,2}[0-9]`), rapid.StringMatching(`-?[0-9]{19,22}`)),
		rapid.OneOf(small, rapid.StringMatching(`[ab%# é]{0,2}`)),
	}
	rapid.Check(t, func(t *rapid.T) {
		name, weighted := rapid.SampledFrom(kinds).Draw(t, "kind"), rapid.Bool().Draw(t, "weighted")
		edges := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) namedEdge {
			e := namedEdge{name.Draw(t, "source"), name.Draw(t, "target"), 1}
			if weighted {
				e.weight = float64(rapid.IntRange(0, 8).Draw(t, "quarters")) / 4
			}
			return e
		}), 0, 200).Draw(t, "edges")
		extra, rules := rapid.SliceOfN(name, 0, 3).Draw(t, "extra"), rapid.Make[graph.Rules]().Draw(t, "rules")
		g := build(t, edges, extra, rules, weighted, rapid.IntRange(1, 3).Draw(t, "threads"), rapid.IntRange(1, 50).Draw(t, "run"))
		checkAgainstModel(t, g, edges, extra, rules)
	})
}

// Large graphs reach what small ones cannot: many tiles, hubs, reused slabs,
// grown hash tables and packed slots.
func TestLargeGraphsMatchTheModelInAnyOrder(t *testing.T) {
	for _, c := range []struct {
		kind     string
		name     func(int) string
		reach    int
		weighted bool
		rules    graph.Rules
	}{
		{"local ids from one", func(i int) string { return strconv.Itoa(i + 1) }, 3000, false, graph.Rules{}},
		{"scattered large ids", func(i int) string { return strconv.Itoa(i * 1999) }, 150_000, true, graph.Rules{Undirected: true}},
		{"text", func(i int) string { return fmt.Sprintf("page/%x", i) }, 150_000, true, graph.Rules{MergeDuplicates: true}},
	} {
		t.Run(c.kind, func(t *testing.T) {
			const nodes = 150_000
			random := rand.New(rand.NewPCG(1, 2))
			var edges []namedEdge
			for i := range 4 * nodes {
				source := i / 4
				e := namedEdge{c.name(source), c.name((source + random.IntN(c.reach)) % nodes), 1}
				if random.IntN(10) == 0 {
					e.target = c.name(random.IntN(3) * 5000)
				}
				if c.weighted {
					e.weight = float64(random.IntN(9)) / 4
				}
				edges = append(edges, e)
			}
			sorted := build(t, edges, nil, c.rules, c.weighted, 3, 5000)
			checkAgainstModel(t, sorted, edges, nil, c.rules)
			if packed := tile.Of(sorted).Owners != nil; packed != (c.reach == nodes) {
				t.Errorf("slots packed: %v", packed)
			}
			random.Shuffle(len(edges), func(i, j int) { edges[i], edges[j] = edges[j], edges[i] })
			if shuffled := build(t, edges, nil, c.rules, c.weighted, 1, 777); !reflect.DeepEqual(tile.Of(sorted), tile.Of(shuffled)) {
				t.Error("the layout depends on the order of edges or on threads")
			}
		})
	}
}

func TestFindWantsTheNameAsWritten(t *testing.T) {
	for _, names := range [][]string{{"6", "7", "8"}, {"7", "70", "-9223372036854775808"}, {"7", "08"}, {"7", "a"}} {
		g := build(t, nil, names, graph.Rules{}, false, 1, 1)
		for _, absent := range []string{"007", "+7", "7 ", "", "5", "9", "b", "9223372036854775807"} {
			if node, found := g.Find(absent); found {
				t.Errorf("among %q, %q was found as %q", names, absent, g.Name(node))
			}
		}
	}
}

func TestBadWeightsNameTheEdge(t *testing.T) {
	for _, weight := range []float64{-1, math.NaN(), math.Inf(1), 1e300, 1e-300} {
		byName, byID := graph.NewBuilder(graph.Rules{}), graph.NewBuilder(graph.Rules{})
		byName.AddWeighted("41", "42", weight)
		byID.NewBatch().AddIDs([]int64{41, 42}, []float64{weight})
		for _, b := range []*graph.Builder{byName, byID} {
			if _, err := b.Build(t.Context()); !errors.Is(err, graph.ErrWeight) || !strings.Contains(err.Error(), "42") {
				t.Errorf("weight %v: %v", weight, err)
			}
		}
	}
}

func TestBuildReportsMisuse(t *testing.T) {
	b := graph.NewBuilder(graph.Rules{})
	b.NewBatch().AddIDs([]int64{1, 2, 3}, nil)
	if _, err := b.Build(t.Context()); err == nil {
		t.Error("half an edge was accepted")
	}

	b = graph.NewBuilder(graph.Rules{})
	b.Add("a", "b")
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := b.Build(cancelled); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled build gave %v", err)
	}
	if _, err := b.Build(t.Context()); err == nil {
		t.Error("a builder built twice")
	}
}
