package store_test

import (
	"context"
	"fmt"

	"github.com/rondo/rondo/datasets/store"
)

func ExampleOpen() {
	g, err := store.Open(context.Background(), "testdata/v1/text.rondo", 0)
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(g.Nodes(), "nodes,", g.Edges(), "edges")
	// Output: 3 nodes, 2 edges
}
