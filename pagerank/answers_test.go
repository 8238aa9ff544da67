package pagerank

import (
	"errors"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/publicdata"
)

// builderOf reads edges such as "a b, a c 3", where a third word is a weight.
func builderOf(t *testing.T, edges string, rules graph.Rules) *graph.Builder {
	t.Helper()
	b := graph.NewBuilder(rules)
	for edge := range strings.SplitSeq(edges, ",") {
		if words := strings.Fields(edge); len(words) == 2 {
			b.Add(words[0], words[1])
		} else {
			b.AddWeighted(words[0], words[1], number(t, words[2]))
		}
	}
	return b
}

func graphOf(t *testing.T, edges string) *graph.Graph {
	t.Helper()
	return mustBuild(t, builderOf(t, edges, graph.Rules{}))
}

func number(t *testing.T, text string) float64 {
	t.Helper()
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

func TestKnownAnswers(t *testing.T) {
	seed := Seeds(map[string]float64{"2": 1})
	for name, c := range map[string]struct {
		edges   string
		rules   graph.Rules
		options []Option
		want    []float64
	}{
		"dangling rank is kept": {edges: "a b", want: []float64{.350877, .649123}},
		"a self-loop":           {edges: "1 2, 2 3, 3 1, 2 2", want: []float64{.265920, .480056, .254024}},
		"a dangling seed":       {edges: "1 2", options: []Option{seed}, want: []float64{0, 1}},
		"uniform dangling":      {edges: "1 2", options: []Option{seed, UniformDangling()}, want: []float64{.298246, .701754}},
		"weights":               {edges: "a b 3, a c 1, b a 1, c a 1", want: []float64{.486486, .360135, .153378}},
		"repeats count":         {edges: "a b, a b, a c, b a, c a", want: []float64{.486486, .325676, .187838}},
		"repeats merged":        {edges: "a b, a b, a c, b a, c a", rules: graph.Rules{MergeDuplicates: true}, want: []float64{.486486, .256757, .256757}},
		"ids are only names":    {edges: "0 5", want: []float64{.350877, .649123}},
		"weights of 0 dangle":   {edges: "a b 1, b a 0, b b 0", want: []float64{.350877, .649123}},
	} {
		t.Run(name, func(t *testing.T) {
			g := mustBuild(t, builderOf(t, c.edges, c.rules))
			for _, m := range methods {
				got := scores(m.converge(t, g, c.options...))
				if !slices.EqualFunc(got, c.want, func(a, b float64) bool { return math.Abs(a-b) <= 5e-7 }) {
					t.Errorf("%s: got %v, want %v", m, got, c.want)
				}
			}
		})
	}
}

func TestBadWeightsNeverReachTheSolver(t *testing.T) {
	for _, weight := range []string{"-1", "NaN", "Inf"} {
		if _, err := builderOf(t, "a b "+weight, graph.Rules{}).Build(t.Context()); !errors.Is(err, graph.ErrWeight) {
			t.Errorf("the weight %s: %v", weight, err)
		}
	}
}

func TestIsolatedNodesDoNotLoosenTheTolerance(t *testing.T) {
	// Each isolated node gets j from jumps, and each node of the cycle j/(1-d).
	const nodes, linked, d = 2_000_000, 1000, DefaultDamping
	w := cycle(linked)
	w.nodes = nodes
	jump := 1 / (nodes - linked + linked/(1-d))
	want := slices.Repeat([]float64{jump}, nodes)
	for node := range linked {
		want[node] = jump / (1 - d)
	}
	g := w.build(t)
	for _, m := range []method{byPower, bySweeps} {
		ranks := m.converge(t, g, Tolerance(1e-5))
		if off := floats.Distance(scores(ranks), want, 1); off > ranks.ErrorBound() || ranks.ErrorBound() > 1e-5 {
			t.Errorf("%s: error %g, bound %g", m, off, ranks.ErrorBound())
		}
	}
}

func TestClosedForms(t *testing.T) {
	const d = DefaultDamping
	for _, nodes := range []int{2, 9, 200, severalPartitions} {
		n, few := float64(nodes), min(nodes, 100)
		complete := web{nodes: few}
		complete.clique(0, few)
		even := func(int) float64 { return 1 }
		hubAndLeaves := func(hub, leaf float64) func(int) float64 {
			return func(node int) float64 { return []float64{hub, leaf}[min(node, 1)] }
		}
		for name, c := range map[string]struct {
			web   web
			seeds map[int]float64
			rank  func(node int) float64 // on any scale
		}{
			"cycle":        {web: cycle(nodes), rank: even},
			"complete":     {web: complete, rank: even},
			"no links":     {web: web{nodes: nodes}, rank: even},
			"path":         {web: path(nodes), rank: func(node int) float64 { return 1 - math.Pow(d, float64(node+1)) }},
			"seeded cycle": {web: cycle(nodes), seeds: map[int]float64{0: 1}, rank: func(node int) float64 { return math.Pow(d, float64(node)) }},
			"in-star":      {web: inStar(nodes), rank: hubAndLeaves(1+d*(n-1), 1)},
			"star":         {web: star(nodes), rank: hubAndLeaves(1+d*(n-1), 1+d/(n-1))},
		} {
			want := make([]float64, c.web.nodes)
			for node := range want {
				want[node] = c.rank(node)
			}
			floats.Scale(1/floats.SumCompensated(want), want)
			g := c.web.build(t)
			for _, m := range methods {
				got := scores(m.converge(t, g, model{damping: d, seeds: c.seeds}.options()...))
				if off := floats.Distance(got, want, 1); !(off <= DefaultTolerance) {
					t.Errorf("%s of %d, %s: off by %g", name, nodes, m, off)
				}
			}
		}
	}
}

func TestLostWeightEvaporates(t *testing.T) {
	for lost, want := range [][]float64{{.486486, .463514, .05}, {.526829, .348537, .124634}} {
		b := builderOf(t, "a b, b a, c a", graph.Rules{})
		b.NewBatch().AddLostWeight([]byte("a"), float64(lost))
		g := mustBuild(t, b)
		for _, m := range methods {
			if got := scores(m.converge(t, g)); floats.Distance(got, want, math.Inf(1)) > 5e-7 {
				t.Errorf("%s, losing %d: got %v, want %v", m, lost, got, want)
			}
		}
	}
}

func drawWeb(t *rapid.T, weight *rapid.Generator[float64]) web {
	w := web{nodes: rapid.IntRange(1, 40).Draw(t, "nodes")}
	node := rapid.IntRange(0, w.nodes-1)
	for range rapid.IntRange(0, 3*w.nodes).Draw(t, "links") {
		w.link(node.Draw(t, "source"), node.Draw(t, "target"), weight.Draw(t, "weight"))
	}
	if rapid.Bool().Draw(t, "leaky") {
		for _, loser := range rapid.SliceOf(node).Draw(t, "losers") {
			w.lose(loser, weight.Draw(t, "lost"))
		}
	}
	return w
}

func drawModel(t *rapid.T, nodes int) model {
	m := model{
		damping:         rapid.OneOf(rapid.SampledFrom([]float64{0.85, 0.99, 0.5, 0.95, 0}), rapid.Float64Range(0, 0.99)).Draw(t, "damping"),
		uniformDangling: rapid.Bool().Draw(t, "uniform dangling"),
	}
	if rapid.Bool().Draw(t, "seeded") {
		m.seeds = rapid.MapOfN(rapid.IntRange(0, nodes-1), rapid.Float64Range(0.01, 100), 1, min(nodes, 4)).Draw(t, "seeds")
	}
	return m
}

func TestRandomGraphsMatchADenseSolve(t *testing.T) {
	weights := []*rapid.Generator[float64]{rapid.Just(1.0), rapid.OneOf(rapid.Float64Range(0.001, 1000), rapid.Just(0.0))}
	rapid.Check(t, func(t *rapid.T) {
		w := drawWeb(t, weights[rapid.IntRange(0, 1).Draw(t, "weighted")])
		model, g := drawModel(t, w.nodes), w.build(t)
		want := denseSolve(t, w, model)
		for _, m := range methods {
			const solveError = 1e-13
			ranks := m.converge(t, g, model.options()...)
			if off := floats.Distance(scores(ranks), want, 1); !(off <= ranks.ErrorBound()+solveError && ranks.ErrorBound() <= DefaultTolerance) {
				t.Fatalf("%s: off by %g, with the bound %g", m, off, ranks.ErrorBound())
			}
		}
	})
}

func graphalyticsRows(t *testing.T, name string) (rows [][]string) {
	t.Helper()
	text, err := os.ReadFile(publicdata.Path(t, "graphalytics/"+name))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		rows = append(rows, strings.Fields(line))
	}
	return rows
}

func TestGraphalyticsOutputs(t *testing.T) {
	for _, c := range []struct {
		input, output string
		rounds        int
		relativeError float64
	}{
		{"example/example-directed-input", "example/example-directed-PR", 2, 1e-14},
		{"example/example-undirected-input", "example/example-undirected-PR", 2, 1e-14},
		{"pr/dir-input", "pr/dir-output", 14, 2e-6}, // LDBC itself allows 1e-4
	} {
		b := graph.NewBuilder(graph.Rules{})
		for _, row := range graphalyticsRows(t, c.input) {
			b.AddNode(row[0])
			for _, target := range row[1:] {
				b.Add(row[0], target)
			}
		}
		g, expected := mustBuild(t, b), graphalyticsRows(t, c.output)
		for _, m := range methods {
			ranks := m.converge(t, g, Rounds(c.rounds))
			if ranks.Len() != len(expected) || ranks.Rounds() != c.rounds {
				t.Fatalf("%s, %s: %d nodes after %d rounds", c.input, m, ranks.Len(), ranks.Rounds())
			}
			for _, row := range expected {
				if got, _ := ranks.Of(row[0]); !(math.Abs(got/number(t, row[1])-1) <= c.relativeError) {
					t.Errorf("%s, %s: node %s has %v, want %s", c.input, m, row[0], got, row[1])
				}
			}
		}
	}
}
