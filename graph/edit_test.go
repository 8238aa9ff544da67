package graph_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rondo/rondo/graph"
)

func builtFrom(t *rapid.T, rules graph.Rules, nodes int, weighted bool, edges []graph.Edge) *graph.Graph {
	b := graph.NewBuilder(rules)
	batch, ids := b.NewBatch(), make([]int64, nodes)
	for node := range ids {
		ids[node] = int64(node)
	}
	batch.AddNodeIDs(ids)
	batch.AddLostWeight([]byte("1"), 0.1)
	for _, e := range edges {
		batch.AddIDs([]int64{int64(e.Source), int64(e.Target)}, map[bool][]float64{true: {e.Weight}}[weighted])
	}
	g, err := b.Build(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestAnEditedGraphIsOneBuiltFromTheEditedEdges(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		flag := func(name string) bool { return rapid.Bool().Draw(t, name) }
		rules := graph.Rules{Undirected: flag("undirected"), Reverse: flag("reverse"), MergeDuplicates: flag("merge"), DropSelfLoops: flag("no loops")}
		nodes, weighted := rapid.SampledFrom([]int{2, 5, 40, 30_000}).Draw(t, "nodes"), flag("weighted")
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		draw := func() graph.Edge {
			e := graph.Edge{Source: random.IntN(1 + random.IntN(nodes)), Target: random.IntN(nodes), Weight: 1}
			if weighted {
				e.Weight = []float64{0, 0.5, 3}[random.IntN(3)]
			}
			return e
		}
		edges := []graph.Edge{{Source: 0, Target: 1, Weight: 1}}
		for range nodes {
			edges = append(edges, draw())
		}
		g := builtFrom(t, rules, nodes, weighted, edges)
		before := slices.Collect(g.All())

		var edits []graph.Edit
		for range rapid.IntRange(0, 12).Draw(t, "edits") {
			old := edges[random.IntN(len(edges))]
			isOld := func(e graph.Edge) bool {
				return e.Source == old.Source && e.Target == old.Target || rules.Undirected && e.Source == old.Target && e.Target == old.Source
			}
			if random.IntN(2) == 0 && !isOld(edges[0]) && (old.Source != old.Target || !rules.DropSelfLoops) {
				edits, edges = append(edits, graph.Edit{Edge: old, Remove: true}), slices.DeleteFunc(edges, isOld)
			} else {
				edges = append(edges, draw())
				edits = append(edits, graph.Edit{Edge: edges[len(edges)-1]})
			}
		}
		edited, err := g.Edited(t.Context(), edits)
		if err != nil {
			t.Fatal(err)
		}
		want := builtFrom(t, rules, nodes, weighted, edges)
		all := slices.Collect(want.All())
		if !slices.Equal(slices.Collect(edited.All()), all) || edited.Edges() != want.Edges() || !slices.Equal(slices.Collect(g.All()), before) {
			t.Fatal("the edges differ, or the original has changed")
		}
		for node := range nodes {
			if off := edited.OutWeight(node) - want.OutWeight(node); max(off, -off) > 1e-14 {
				t.Fatalf("node %d has the out-weight %v, want %v", node, edited.OutWeight(node), want.OutWeight(node))
			}
		}

		checkLists(t, edited, all[random.IntN(len(all))].Target, all, weighted)
	})
}

func checkLists(t *rapid.T, edited *graph.Graph, node int, all []graph.Edge, weighted bool) {
	if in, err := edited.In(t.Context(), node); err != nil || !slices.Equal(in, slices.DeleteFunc(slices.Clone(all), func(e graph.Edge) bool { return e.Target != node })) {
		t.Fatalf("the links to %d are %v (%v)", node, in, err)
	}
	out, err := edited.Out(t.Context(), 1)
	if err != nil {
		t.Fatal(err)
	}
	targets, weights := out(node)
	if !slices.EqualFunc(targets, slices.DeleteFunc(all, func(e graph.Edge) bool { return e.Source != node }),
		func(target uint32, e graph.Edge) bool { return int(target) == e.Target }) || len(weights) != map[bool]int{true: len(targets)}[weighted] {
		t.Fatalf("the links from %d lead to %v", node, targets)
	}
}

func TestRemovingAHeavyEdgeLeavesTheLightOnesWeight(t *testing.T) {
	b := graph.NewBuilder(graph.Rules{})
	b.AddWeighted("a", "b", 1e200)
	b.AddWeighted("a", "c", 0.25)
	g, _ := b.Build(t.Context())
	removal := graph.Edit{Edge: graph.Edge{Source: 0, Target: 1}, Remove: true}
	if edited, err := g.Edited(t.Context(), []graph.Edit{removal}); err != nil || edited.OutWeight(0) != 0.25 {
		t.Errorf("got %v", err)
	}
	for _, bad := range []graph.Edit{removal, {Edge: graph.Edge{Target: 3}}, {Edge: graph.Edge{Weight: -1}}} {
		_, err := g.Edited(t.Context(), []graph.Edit{removal, bad, bad})
		if fault, is := errors.AsType[*graph.EditError](err); !is || fault.Index != 1 {
			t.Errorf("%v: got %v", bad, err)
		}
	}
}

func TestAnUnknownNameGetsTheNearest(t *testing.T) {
	b := graph.NewBuilder(graph.Rules{})
	for _, name := range []string{"Apollo 11", "Apollo 12", "Zeus", "https://example.org/docs/", "https://example.org/docs/install.html"} {
		b.AddNode(name)
	}
	for id := range 500 {
		b.AddNode(strconv.Itoa(id * 10))
	}
	g, _ := b.Build(t.Context())
	for typed, want := range map[string]string{
		"zeus": `"Zeus"?`, "Zues": `"Zeus"?`, "Apollo 1": `"Apollo 11" or "Apollo 12"?`, "49900": `"4900" or "4990"?`,
		"http://example.org/docs": `"https://example.org/docs/"?`, "/docs/install.html": `"https://example.org/docs/install.html"?`,
	} {
		if _, err := g.Lookup(typed); !errors.Is(err, graph.ErrNoNode) || !strings.HasSuffix(err.Error(), "did you mean "+want) {
			t.Errorf("%s: got %v", typed, err)
		}
	}
}
