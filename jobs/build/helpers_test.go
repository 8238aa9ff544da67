package build

import (
	"context"
	"fmt"
	"reflect"

	"pgregory.net/rapid"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/seam"
	"github.com/rondo/rondo/internal/segment"
	"github.com/rondo/rondo/internal/tile"
)

// roomy admits every graph of these tests, so that their sizes alone force the jobs to run.
const roomy = 200 << 20

// watched counts the segments that it is given.
type watched struct {
	graph.Overflow
	overflow
	segments int
}

func (w *watched) Finish(ctx context.Context, pile *segment.Pile, set *tile.Set) error {
	w.segments = len(pile.Segments)
	return w.overflow.Finish(ctx, pile, set)
}

func withSizes(change func(*sizes)) *watched {
	w := &watched{overflow: overflow{sizes: func(memory int64) sizes {
		s := sizesFor(memory)
		s.own = 1 << 20 // too little to be worth collecting
		change(&s)
		return s
	}}}
	w.Overflow = seam.Hide[segment.Overflow](w)
	return w
}

// A recipe makes a graph.
type recipe struct {
	rules   graph.Rules
	merge   bool
	threads int
	add     func(*graph.Builder)
}

func (r recipe) build(ctx context.Context, budget graph.Budget, o graph.Overflow) (*graph.Graph, error) {
	b := graph.NewBuilder(r.rules)
	b.Threads, b.MergeLabels = r.threads, r.merge
	_, release := b.Limit(ctx, budget, o)
	defer release()
	r.add(b)
	return b.Build(ctx)
}

// checkSame compares every array that a store would keep.
func checkSame(t rapid.TB, got, want *graph.Graph) {
	t.Helper()
	a, b := tile.Of(got), tile.Of(want)
	spell := func(s *tile.Set) string {
		table := s.Names
		table.Outside = nil
		text := fmt.Sprint(s.Shape, s.Weighted, s.Rules, s.Labelled, table, table.IDs == nil, table.Starts == nil)
		for _, c := range s.Columns {
			c.Outside = nil
			text += fmt.Sprint(c)
		}
		return text
	}
	if spell(a) != spell(b) {
		t.Fatalf("got  %.2000s\nwant %.2000s", spell(a), spell(b))
	}
	if !reflect.DeepEqual(a.Owners, b.Owners) {
		t.Fatalf("the slots' owners differ")
	}
	for i, w := range b.Tiles {
		if w.Len() == 0 && a.Tiles[i].Len() == 0 {
			w.OutWeight = a.Tiles[i].OutWeight // nil or empty
		}
		if !reflect.DeepEqual(a.Tiles[i], w) {
			t.Fatalf("tile %d:\ngot  %.2000s\nwant %.2000s", i, fmt.Sprint(a.Tiles[i]), fmt.Sprint(w))
		}
	}
}
