package gonumgraph_test

import (
	"context"
	"fmt"
	"log"

	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/graph/gonumgraph"
	"github.com/rondo/rondo/pagerank"
)

func ExampleFrom() {
	ctx := context.Background()
	source := simple.NewDirectedGraph()
	source.SetEdge(simple.Edge{F: simple.Node(10), T: simple.Node(20)})
	g, err := gonumgraph.From(ctx, source)
	if err != nil {
		log.Fatal(err)
	}
	ranks, err := pagerank.Rank(ctx, g)
	if err != nil {
		log.Fatal(err)
	}
	for name, rank := range ranks.All() {
		fmt.Printf("%s %.6f\n", name, rank)
	}
	// Output:
	// 10 0.350877
	// 20 0.649123
}

func ExampleToSimple() {
	ctx := context.Background()
	b := graph.NewBuilder(graph.Rules{})
	b.AddWeighted("home", "docs", 1)
	b.AddWeighted("docs", "faq", 1)
	b.AddWeighted("home", "faq", 5)
	g, err := b.Build(ctx)
	if err != nil {
		log.Fatal(err)
	}
	converted, err := gonumgraph.ToSimple(ctx, g)
	if err != nil {
		log.Fatal(err)
	}
	// The names are not integers, so the ids are the node numbers.
	home, _ := g.Find("home")
	faq, _ := g.Find("faq")
	route, _ := path.DijkstraFrom(converted.Node(int64(home)), converted).To(int64(faq))
	for _, node := range route {
		fmt.Println(node.(gonumgraph.Node).Name)
	}
	// Output:
	// home
	// docs
	// faq
}
