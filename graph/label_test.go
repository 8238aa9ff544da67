package graph_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rondo/rondo/graph"
)

// spell lists the nodes, and then the edges, in the graph's order.
func spell(g *graph.Graph) string {
	var words []string
	for node := range g.Nodes() {
		words = append(words, g.Name(node))
	}
	for edge := range g.All() {
		words = append(words, g.Name(edge.Source)+">"+g.Name(edge.Target))
	}
	return strings.Join(words, ",")
}

func TestLabelsGiveTheGraphThatHadThoseNames(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ids := rapid.SliceOfNDistinct(rapid.OneOf(rapid.Int64Range(0, 20), rapid.Int64()), 1, 12, rapid.ID).Draw(t, "ids")
		labels := rapid.SliceOfNDistinct(rapid.StringMatching(`[a-c]{1,3}`), 0, len(ids), rapid.ID).Draw(t, "labels")
		labelled, named := graph.NewBuilder(graph.Rules{}), graph.NewBuilder(graph.Rules{})
		batch := labelled.NewBatch()
		for i, label := range labels {
			batch.Label(fmt.Append(nil, ids[i]), []byte(label))
			named.AddNode(label)
		}
		for _, id := range ids[len(labels):] {
			labels = append(labels, fmt.Sprint(id))
		}
		for pair := range slices.Chunk(rapid.SliceOf(rapid.IntRange(0, len(ids)-1)).Draw(t, "ends"), 2) {
			source, target := pair[0], pair[len(pair)-1]
			batch.AddIDs([]int64{ids[source], ids[target]}, nil)
			named.Add(labels[source], labels[target])
		}
		got, err := labelled.Build(t.Context())
		want, wantErr := named.Build(t.Context())
		if err != nil || wantErr != nil {
			t.Fatal(err, wantErr)
		}
		if spell(got) != spell(want) {
			t.Fatalf("got %s, want %s", spell(got), spell(want))
		}
	})
}

// spellWhole adds each node's out-weight, lost weight and title to its spelling.
func spellWhole(g *graph.Graph) string {
	text := spell(g)
	for node := range g.Nodes() {
		text += fmt.Sprintf(" %v-%v:%s", g.OutWeight(node), g.LostWeight(node), g.Text("title", node))
	}
	return text
}

func TestMergedLabelsGiveTheGraphThatHadThoseNames(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ids := rapid.SliceOfNDistinct(rapid.OneOf(rapid.Int64Range(0, 20), rapid.Int64()), 1, 12, rapid.ID).Draw(t, "ids")
		label := rapid.StringMatching(rapid.SampledFrom([]string{`[a-d]`, `1?[0-3]`}).Draw(t, "alphabet"))
		labels, rules := rapid.SliceOfN(label, len(ids), len(ids)).Draw(t, "labels"), rapid.Make[graph.Rules]().Draw(t, "rules")
		merged, named := graph.NewBuilder(rules), graph.NewBuilder(rules)
		merged.MergeLabels = true
		byID, byLabel := merged.NewBatch(), named.NewBatch()
		for i, label := range labels {
			byID.Label(fmt.Append(nil, ids[i]), []byte(label))
			named.AddNode(label)
		}
		for pair := range slices.Chunk(rapid.SliceOf(rapid.IntRange(0, len(ids)-1)).Draw(t, "ends"), 2) {
			source, target := pair[0], pair[len(pair)-1]
			byID.AddIDs([]int64{ids[source], ids[target]}, nil)
			named.Add(labels[source], labels[target])
		}
		for _, i := range rapid.SliceOf(rapid.IntRange(0, len(ids)-1)).Draw(t, "described") {
			for batch, name := range map[*graph.Batch][]byte{byID: fmt.Append(nil, ids[i]), byLabel: []byte(labels[i])} {
				batch.AddLostWeight(name, 0.1)
				batch.SetText(name, "title", "on "+labels[i])
			}
		}
		got, err := merged.Build(t.Context())
		want, wantErr := named.Build(t.Context())
		if err != nil || wantErr != nil {
			t.Fatal(err, wantErr)
		}
		if spellWhole(got) != spellWhole(want) {
			t.Fatalf("got %s, want %s", spellWhole(got), spellWhole(want))
		}
	})
}

func TestLostWeightAndColumnsFollowTheLabels(t *testing.T) {
	var b graph.Builder
	batch := b.NewBatch()
	for i, label := range []string{"z", "z", "a"} {
		name := fmt.Append(nil, i)
		batch.Label(name, []byte(label))
		batch.AddLostWeight(name, float64(i))
		batch.SetText(name, "title", fmt.Sprint("page ", i))
	}
	g, err := b.Build(t.Context())
	if want := "a,z (0),z (1) 2-2:page 2 0-0:page 0 1-1:page 1"; err != nil || spellWhole(g) != want {
		t.Errorf("got %s (%v), want %s", spellWhole(g), err, want)
	}
}

func TestLabelsAloneNeverMergeNodes(t *testing.T) {
	for labels, want := range map[string]string{
		"1=Ann,2=Ann":           "3,Ann (1),Ann (2),Ann (2)>3,Ann (1)>Ann (2)",
		"1=3":                   "2,3,3 (1),3 (1)>2,2>3",
		"1=Ann,1=Bob":           `the labels clash: the node "1" has both "Ann" and "Bob"; remove one`,
		"1=Ann,2=Ann,3=Ann (1)": `the labels clash: two nodes would be called "Ann (1)"; change the label of one`,
	} {
		var b graph.Builder
		b.Add("1", "2")
		b.Add("2", "3")
		for pair := range strings.SplitSeq(labels, ",") {
			name, label, _ := strings.Cut(pair, "=")
			b.NewBatch().Label([]byte(name), []byte(label))
		}
		g, err := b.Build(t.Context())
		got := fmt.Sprint(err)
		if err == nil {
			got = spell(g)
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", labels, got, want)
		}
	}
}

func TestMirroredBatchesAreDoubledOnce(t *testing.T) {
	for rules, want := range map[graph.Rules]string{
		{}:                 "a,b,c,a>a,b>a,a>b,b>c",
		{Reverse: true}:    "a,b,c,a>a,b>a,a>b,c>b",
		{Undirected: true}: "a,b,c,a>a,b>a,a>b,c>b,b>c",
	} {
		b := graph.NewBuilder(rules)
		b.Mirror(true)
		symmetric := b.NewBatch()
		b.Mirror(false)
		symmetric.Add([]byte("a"), []byte("a"))
		symmetric.Add([]byte("a"), []byte("b"))
		b.NewBatch().Add([]byte("b"), []byte("c"))
		if g, err := b.Build(t.Context()); err != nil || spell(g) != want || g.Rules() != rules {
			t.Errorf("%+v: got %s (%v), want %s", rules, spell(g), err, want)
		}
	}
}
