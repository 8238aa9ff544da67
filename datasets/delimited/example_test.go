package delimited_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/rondo/rondo/datasets/delimited"
	"github.com/rondo/rondo/graph"
)

func ExampleReadEdges() {
	const text = `Ferry routes
To;From;Hours
Kiel;Oslo;20
Oslo;"Frederikshavn; north quay";9,5
`
	ctx := context.Background()
	b := graph.NewBuilder(graph.Rules{})
	sum, err := delimited.ReadEdges(ctx, b, "ferries.csv", strings.NewReader(text), delimited.Options{Weight: "hours"})
	if err != nil {
		log.Fatal(err)
	}
	g, err := b.Build(ctx)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(sum.Edges, "edges,", sum.SkippedLines, "lines skipped")
	for edge := range g.All() {
		fmt.Println(g.Name(edge.Source), "->", g.Name(edge.Target), edge.Weight)
	}
	// Output:
	// 2 edges, 2 lines skipped
	// Oslo -> Kiel 20
	// Frederikshavn; north quay -> Oslo 9.5
}

func ExampleReadNames() {
	text := strings.NewReader("Id,Label\n007,Bond\n7,Seven\n")
	err := delimited.ReadNames(context.Background(), "nodes.csv", text, delimited.Options{}, func(name []byte) error {
		fmt.Println(string(name))
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// 007
	// 7
}

func ExampleReadValues() {
	known := func(name string) bool { return name == "Apollo 11" || name == "Gemini" }
	text := strings.NewReader("Apollo 11\nGemini 4\n")
	err := delimited.ReadValues(context.Background(), "seeds.txt", text, delimited.Options{}, known,
		func(name string, value float64, given bool) error {
			fmt.Printf("%q %v %v\n", name, value, given)
			return nil
		})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// "Apollo 11" 0 false
	// "Gemini" 4 true
}

func ExampleReadLabels() {
	text := strings.NewReader("Label,Id,Size\nOslo,1,9\n,2,4\n")
	err := delimited.ReadLabels(context.Background(), "nodes.csv", text, delimited.Options{}, func(id, label []byte) error {
		fmt.Printf("%s is %s\n", id, label)
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// 1 is Oslo
	// 2 is 2
}
