package gonumgraph_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	gonum "gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/multi"
	"gonum.org/v1/gonum/graph/network"
	"gonum.org/v1/gonum/graph/simple"
	"pgregory.net/rapid"

	"github.com/rondo/rondo/datasets"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/graph/gonumgraph"
	"github.com/rondo/rondo/internal/publicdata"
	"github.com/rondo/rondo/pagerank"
)

// tester is what testing.T and rapid.T share.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
	Context() context.Context
}

func check(t tester, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// describe lists the names, and then the edges.
func describe(g *graph.Graph) string {
	var parts []string
	for node := range g.Nodes() {
		parts = append(parts, g.Name(node))
	}
	for e := range g.All() {
		parts = append(parts, fmt.Sprintf("%s>%s:%v", g.Name(e.Source), g.Name(e.Target), e.Weight))
	}
	return strings.Join(parts, " ")
}

// chain links each name to the next.
func chain(t *testing.T, names ...string) *graph.Graph {
	t.Helper()
	b := graph.NewBuilder(graph.Rules{})
	for i, name := range names[1:] {
		b.Add(names[i], name)
	}
	g, err := b.Build(t.Context())
	check(t, err)
	return g
}

// fill adds an isolated node and two edges, and to a multigraph also a repeat and a self-loop.
func fill(g gonum.NodeAdder) {
	g.AddNode(simple.Node(40))
	for i, e := range []struct {
		from, to simple.Node
		weight   float64
	}{{-3, 7, 2}, {7, 9, 0}, {-3, 7, 0.5}, {9, 9, 4}} {
		switch g := g.(type) {
		case gonum.WeightedLineAdder:
			g.SetWeightedLine(g.NewWeightedLine(e.from, e.to, e.weight))
		case gonum.LineAdder:
			g.SetLine(g.NewLine(e.from, e.to))
		case gonum.WeightedEdgeAdder:
			if i < 2 {
				g.SetWeightedEdge(g.NewWeightedEdge(e.from, e.to, e.weight))
			}
		case gonum.EdgeAdder:
			if i < 2 {
				g.SetEdge(g.NewEdge(e.from, e.to))
			}
		}
	}
}

func TestFromEachKindOfGraph(t *testing.T) {
	for _, c := range []struct {
		source interface {
			gonum.Graph
			gonum.NodeAdder
		}
		edges string
	}{
		{simple.NewDirectedGraph(), "-3>7:1 7>9:1"},
		{simple.NewUndirectedGraph(), "7>-3:1 -3>7:1 9>7:1 7>9:1"},
		{simple.NewWeightedDirectedGraph(0, math.Inf(1)), "-3>7:2 7>9:0"},
		{simple.NewWeightedUndirectedGraph(5, 0), "7>-3:2 -3>7:2 9>7:0 7>9:0"},
		{multi.NewDirectedGraph(), "-3>7:1 -3>7:1 7>9:1 9>9:1"},
		{multi.NewUndirectedGraph(), "7>-3:1 7>-3:1 -3>7:1 -3>7:1 9>7:1 7>9:1 9>9:1"},
		{multi.NewWeightedDirectedGraph(), "-3>7:0.5 -3>7:2 7>9:0 9>9:4"},
		{multi.NewWeightedUndirectedGraph(), "7>-3:0.5 7>-3:2 -3>7:0.5 -3>7:2 9>7:0 7>9:0 9>9:4"},
	} {
		fill(c.source)
		g, err := gonumgraph.From(t.Context(), c.source)
		check(t, err)
		_, weighted := c.source.(gonum.Weighted)
		if got, want := describe(g), "-3 7 9 40 "+c.edges; got != want || g.Weighted() != weighted {
			t.Errorf("%T: got %s (weighted: %v), want %s", c.source, got, g.Weighted(), want)
		}
	}
}

func TestFromAMatrix(t *testing.T) {
	source := simple.NewDirectedMatrix(3, math.Inf(1), 0, math.Inf(1))
	source.SetWeightedEdge(simple.WeightedEdge{F: simple.Node(2), T: simple.Node(0), W: 1.5})
	g, err := gonumgraph.From(t.Context(), source)
	check(t, err)
	if got := describe(g); got != "0 1 2 2>0:1.5" {
		t.Error(got)
	}
}

func drawGraph(t *rapid.T, rules graph.Rules) *graph.Graph {
	ids := rapid.SliceOfN(rapid.OneOf(rapid.Int64Range(-5, 20), rapid.Int64()), 1, 15).Draw(t, "ids")
	b := graph.NewBuilder(rules)
	batch := b.NewBatch()
	batch.AddNodeIDs(ids)
	for range rapid.IntRange(0, 40).Draw(t, "edges") {
		ends := rapid.SliceOfN(rapid.SampledFrom(ids), 2, 2).Draw(t, "ends")
		batch.AddIDs(ends, []float64{float64(rapid.IntRange(0, 9).Draw(t, "quarters")) / 4})
	}
	g, err := b.Build(t.Context())
	check(t, err)
	return g
}

func TestRoundTrips(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		comesBack := func(g *graph.Graph, converted gonum.Graph) {
			back, err := gonumgraph.From(t.Context(), converted)
			check(t, err)
			if describe(back) != describe(g) {
				t.Fatalf("%s came back from a %T as %s", describe(g), converted, describe(back))
			}
		}
		g := drawGraph(t, graph.Rules{})
		lines, err := gonumgraph.ToMulti(t.Context(), g)
		check(t, err)
		comesBack(g, lines)

		g = drawGraph(t, graph.Rules{MergeDuplicates: true, DropSelfLoops: true})
		edges, err := gonumgraph.ToSimple(t.Context(), g)
		check(t, err)
		comesBack(g, edges)
	})
}

func TestIDsAreNamesOrElseNodeNumbers(t *testing.T) {
	for want, names := range map[string][]string{
		"-9223372036854775808=-9223372036854775808 12=12 9223372036854775807=9223372036854775807": {"12", "9223372036854775807", "-9223372036854775808"},
		"0=12 1=blog 2=home":        {"home", "12", "blog"},
		"0=007 1=7":                 {"7", "007"},
		"0=5 1=9223372036854775808": {"5", "9223372036854775808"},
	} {
		converted, err := gonumgraph.ToMulti(t.Context(), chain(t, names...))
		check(t, err)
		var got []string
		for _, node := range gonum.NodesOf(converted.Nodes()) {
			got = append(got, strconv.FormatInt(node.ID(), 10)+"="+node.(gonumgraph.Node).Name)
		}
		if slices.Sort(got); strings.Join(got, " ") != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestFailures(t *testing.T) {
	ctx := t.Context()
	if _, err := gonumgraph.ToSimple(ctx, chain(t, "a", "b", "b")); !errors.Is(err, gonumgraph.ErrSelfLoop) || !strings.Contains(err.Error(), `"b"`) {
		t.Errorf("a self-loop: %v", err)
	}
	negative := simple.NewWeightedDirectedGraph(0, 0)
	negative.SetWeightedEdge(simple.WeightedEdge{F: simple.Node(4), T: simple.Node(5), W: -1})
	if _, err := gonumgraph.From(ctx, negative); !errors.Is(err, graph.ErrWeight) || !strings.Contains(err.Error(), "from 4 to 5") {
		t.Errorf("a negative weight: %v", err)
	}
	if _, err := gonumgraph.From(ctx, nil); err == nil {
		t.Error("From took nil")
	}
	if _, err := gonumgraph.ToMulti(ctx, nil); err == nil {
		t.Error("ToMulti took nil")
	}
	ended, cancel := context.WithCancel(ctx)
	cancel()
	if _, err := gonumgraph.From(ended, negative); !errors.Is(err, context.Canceled) {
		t.Errorf("From, cancelled: %v", err)
	}
	if _, err := gonumgraph.ToSimple(ended, chain(t, "a", "b")); !errors.Is(err, context.Canceled) {
		t.Errorf("ToSimple, cancelled: %v", err)
	}
}

func checkPageRank(t tester, g *graph.Graph, converted gonum.Directed) {
	t.Helper()
	ranks, err := pagerank.Rank(t.Context(), g)
	check(t, err)
	theirs, apart := network.PageRank(converted, pagerank.DefaultDamping, 1e-12), 0.0
	for id, rank := range theirs {
		ours, _ := ranks.Of(converted.Node(id).(gonumgraph.Node).Name)
		apart += math.Abs(ours - rank)
	}
	// gonum starts from a random vector and proves no bound.
	if len(theirs) != g.Nodes() || !(apart < 1e-7) {
		t.Fatalf("%T: %d ranks for %d nodes, %g apart", converted, len(theirs), g.Nodes(), apart)
	}
}

func TestPageRankAgreesWithGonum(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := drawGraph(t, graph.Rules{})
		lines, err := gonumgraph.ToMulti(t.Context(), g)
		check(t, err)
		checkPageRank(t, g, lines)

		g = drawGraph(t, graph.Rules{DropSelfLoops: true})
		edges, err := gonumgraph.ToSimple(t.Context(), g)
		check(t, err)
		checkPageRank(t, g, edges)
	})
}

func TestPageRankAgreesWithGonumOnRealData(t *testing.T) {
	g, err := datasets.Open(t.Context(), publicdata.Path(t, "snap/email-Eu-core.txt.gz"), datasets.Options{})
	check(t, err)
	lines, err := gonumgraph.ToMulti(t.Context(), g)
	check(t, err)
	checkPageRank(t, g, lines)
}
