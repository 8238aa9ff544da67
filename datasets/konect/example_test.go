package konect_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/rondo/rondo/datasets/delimited"
	"github.com/rondo/rondo/datasets/konect"
	"github.com/rondo/rondo/graph"
)

func ExampleRead() {
	const text = `% bip unweighted
% 2 2 1
1 1
2 1
`
	ctx := context.Background()
	b := graph.NewBuilder(graph.Rules{})
	if _, err := konect.Read(ctx, b, "out.members", strings.NewReader(text), delimited.Options{}); err != nil {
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
	// 3 nodes
	// R1 -> L1
	// R1 -> L2
	// L1 -> R1
	// L2 -> R1
}
