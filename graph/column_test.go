package graph_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/rondo/rondo/graph"
)

func TestColumnsHoldWhatWasSet(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.StringMatching(rapid.SampledFrom([]string{`[0-9]`, `-?[1-9][0-9]{0,12}`, `[ab]{0,2}`}).Draw(t, "names"))
		titles, statuses := rapid.MapOf(name, rapid.String()).Draw(t, "titles"), rapid.MapOf(name, rapid.Int64()).Draw(t, "statuses")
		var calls []func(*graph.Batch)
		nodes, columns := map[string]bool{"7": true, "8": true}, map[string]bool{}
		for name, title := range titles {
			calls = append(calls, func(batch *graph.Batch) { batch.SetText([]byte(name), "title", title) })
			nodes[name], columns["title"] = true, true
		}
		for name, status := range statuses {
			calls = append(calls, func(batch *graph.Batch) { batch.SetInteger([]byte(name), "status", status) })
			nodes[name], columns["status"] = true, true
		}
		var b graph.Builder
		b.NewBatch().AddIDs([]int64{7, 8}, nil)
		addAtOnce(&b, 3, slices.Repeat(calls, 2)) // the same value again is no clash
		g, err := b.Build(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if g.Nodes() != len(nodes) || !slices.Equal(g.Columns(), slices.Sorted(maps.Keys(columns))) {
			t.Fatalf("got %d nodes and the columns %v", g.Nodes(), g.Columns())
		}
		for node := range g.Nodes() {
			got := []any{g.Text("title", node), g.Integer("status", node), g.Text("status", node), g.Integer("title", node), g.Text("other", node)}
			if want := []any{titles[g.Name(node)], statuses[g.Name(node)], "", int64(0), ""}; !slices.Equal(got, want) {
				t.Fatalf("%q has %v, want %v", g.Name(node), got, want)
			}
		}
	})
}

func TestColumnsThatClashAreRefused(t *testing.T) {
	a, b := []byte("a"), []byte("b")
	for want, set := range map[string]func(one, other *graph.Batch){
		`the column "c": the node "a" has both "" and "x"; set only one`: func(one, other *graph.Batch) {
			one.SetText(a, "c", "")
			other.SetText(a, "c", "x")
		},
		`the column "c": the node "a" has both "0" and "404"; set only one`: func(one, _ *graph.Batch) {
			one.SetInteger(a, "c", 0)
			one.SetInteger(a, "c", 404)
		},
		`the column "c" has both text and integers; give it one kind`: func(one, other *graph.Batch) {
			one.SetText(a, "c", "1")
			other.SetInteger(b, "c", 1)
		},
		`the name of the column "\xff" is not UTF-8`: func(one, _ *graph.Batch) { one.SetText(a, "\xff", "") },
	} {
		var builder graph.Builder
		set(builder.NewBatch(), builder.NewBatch())
		if _, err := builder.Build(t.Context()); fmt.Sprint(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
