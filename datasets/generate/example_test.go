package generate_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/rondo/rondo/datasets/generate"
	"github.com/rondo/rondo/graph"
)

// In a graph this small every edge is short, so the copies stay apart.
func ExampleLift() {
	ctx := context.Background()
	b := graph.NewBuilder(graph.Rules{})
	b.Add("0", "1")
	b.Add("1", "2")
	g, err := b.Build(ctx)
	if err != nil {
		log.Fatal(err)
	}
	if _, err := generate.Lift(ctx, os.Stdout, g, 2, 1); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 0	1
	// 1	2
	// 3	4
	// 4	5
}

// Two thousand draws fill all four cells of a matrix of scale 1.
func ExampleRMAT() {
	edges, err := generate.RMAT(context.Background(), os.Stdout, 1, 1000, 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(edges, "edges")
	// Output:
	// 0	0
	// 0	1
	// 1	0
	// 1	1
	// 4 edges
}
