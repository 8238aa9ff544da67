package iterate_test

import (
	"context"
	"fmt"
	"log"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/iterate"
)

// Each node takes the lowest label among its neighbours until none changes,
// which leaves one label in each connected component.
func Example() {
	ctx := context.Background()
	builder := graph.NewBuilder(graph.Rules{Undirected: true})
	builder.Add("ash", "elm")
	builder.Add("elm", "oak")
	builder.Add("fir", "pine")
	g, err := builder.Build(ctx)
	if err != nil {
		log.Fatal(err)
	}

	type block = iterate.Block[float64, struct{}, bool]
	labels, err := iterate.VertexProgram[float64, struct{}, bool]{
		Gather: iterate.Min,
		Start: func(b *block) {
			for i := range b.Values {
				b.Values[i] = float64(b.Node(i))
			}
		},
		Map: func(b *block) { copy(b.Messages, b.Values) },
		Reduce: func(b *block) {
			for i, lowest := range b.Gathered {
				if lowest < b.Values[i] {
					b.Values[i], *b.Tally = lowest, true
				}
			}
		},
	}.Run(ctx, g, nil)
	if err != nil {
		log.Fatal(err)
	}
	for node, label := range labels.Values {
		fmt.Println(g.Name(node), "is with", g.Name(int(label)))
	}
	// Output:
	// ash is with ash
	// elm is with ash
	// fir is with fir
	// oak is with ash
	// pine is with fir
}

// A driver turns the tallies into a global value. This one counts the walks of
// three links, of which each node's value is the number that end there.
func ExampleVertexProgram_drive() {
	ctx := context.Background()
	builder := graph.NewBuilder(graph.Rules{})
	builder.Add("a", "a")
	builder.Add("a", "b")
	builder.Add("b", "a")
	g, err := builder.Build(ctx)
	if err != nil {
		log.Fatal(err)
	}

	type block = iterate.Block[float64, float64, float64]
	walks, err := iterate.VertexProgram[float64, float64, float64]{
		Gather: iterate.Sum,
		Start: func(b *block) {
			for i := range b.Values {
				b.Values[i] = 1
			}
		},
		Map: func(b *block) { copy(b.Messages, b.Values) },
		Reduce: func(b *block) {
			for i, arriving := range b.Gathered {
				b.Values[i] = arriving
				*b.Tally += arriving
			}
		},
		Drive: func(round int, total *float64, tallies []float64) (stop bool) {
			*total = 0
			for _, tally := range tallies {
				*total += tally
			}
			return round == 3
		},
	}.Run(ctx, g, iterate.Threads(2))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(walks.Global, walks.Values)
	// Output: 8 [5 3]
}
