package webgraph_test

import (
	"context"
	"fmt"
	"log"

	"github.com/rondo/rondo/datasets/webgraph"
	"github.com/rondo/rondo/graph"
)

func ExampleRead() {
	ctx := context.Background()
	b := graph.NewBuilder(graph.Rules{})
	if err := webgraph.Read(ctx, b, "testdata/triangle.graph", nil); err != nil {
		log.Fatal(err)
	}
	g, err := b.Build(ctx)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(g.Nodes(), "nodes")
	for edge := range g.All() {
		fmt.Println(g.Name(edge.Source), "->", g.Name(edge.Target))
	}
	// Output:
	// 4 nodes
	// 2 -> 0
	// 0 -> 1
	// 1 -> 2
}
