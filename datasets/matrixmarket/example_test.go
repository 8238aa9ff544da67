package matrixmarket_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/rondo/rondo/datasets/delimited"
	"github.com/rondo/rondo/datasets/matrixmarket"
	"github.com/rondo/rondo/graph"
)

func ExampleRead() {
	const text = `%%MatrixMarket matrix coordinate real symmetric
4 4 2
2 1 0.5
3 3 2
`
	ctx := context.Background()
	b := graph.NewBuilder(graph.Rules{})
	if _, err := matrixmarket.Read(ctx, b, "small.mtx", strings.NewReader(text), delimited.Options{Weight: "value"}); err != nil {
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
	// 4 nodes
	// 2 -> 1 0.5
	// 1 -> 2 0.5
	// 3 -> 3 2
}
