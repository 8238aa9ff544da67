package adjacency_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/rondo/rondo/datasets/adjacency"
	"github.com/rondo/rondo/datasets/delimited"
	"github.com/rondo/rondo/graph"
)

func ExampleRead() {
	const text = `home: about blog
blog: home
draft:
`
	ctx := context.Background()
	b := graph.NewBuilder(graph.Rules{})
	if _, err := adjacency.Read(ctx, b, "site.txt", strings.NewReader(text), delimited.Options{}); err != nil {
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
	// home -> about
	// home -> blog
	// blog -> home
}
