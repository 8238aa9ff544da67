package graphalytics_test

import (
	"context"
	"fmt"
	"log"

	"github.com/rondo/rondo/datasets/delimited"
	"github.com/rondo/rondo/datasets/graphalytics"
	"github.com/rondo/rondo/graph"
)

func ExampleRead() {
	ctx := context.Background()
	b := graph.NewBuilder(graph.Rules{})
	if _, err := graphalytics.Read(ctx, b, "testdata/small.e", delimited.Options{Weight: "weight"}, nil); err != nil {
		log.Fatal(err)
	}
	g, err := b.Build(ctx)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(g.Nodes(), "nodes")
	for edge := range g.All() {
		fmt.Println(g.Name(edge.Source), "->", g.Name(edge.Target), edge.Weight)
	}
	// Output:
	// 3 nodes
	// 2 -> 1 0.5
	// 1 -> 2 0.5
}
