package graph_test

import (
	"context"
	"fmt"
	"log"

	"github.com/rondo/rondo/graph"
)

func Example() {
	b := graph.NewBuilder(graph.Rules{MergeDuplicates: true})
	b.AddWeighted("home", "docs", 2)
	b.AddWeighted("home", "docs", 0.5)
	b.Add("docs", "home")
	b.AddNode("draft")
	g, err := b.Build(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(g.Nodes(), "nodes,", g.Edges(), "edges")
	for e := range g.All() {
		fmt.Println(g.Name(e.Source), "->", g.Name(e.Target), e.Weight)
	}
	// Output:
	// 3 nodes, 2 edges
	// home -> docs 2.5
	// docs -> home 1
}

// Integers are names too: only those that appear become nodes.
func ExampleBatch_AddIDs() {
	b := graph.NewBuilder(graph.Rules{})
	b.NewBatch().AddIDs([]int64{100, 9, 100, 20}, nil)
	g, err := b.Build(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	for node := range g.Nodes() {
		fmt.Println(node, "is named", g.Name(node), "and has out-degree", g.OutWeight(node))
	}
	// Output:
	// 0 is named 9 and has out-degree 0
	// 1 is named 20 and has out-degree 0
	// 2 is named 100 and has out-degree 2
}
