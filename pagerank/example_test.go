package pagerank_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/pagerank"
)

func Example() {
	ctx := context.Background()
	b := graph.NewBuilder(graph.Rules{})
	b.AddWeighted("home", "docs", 3)
	b.AddWeighted("home", "blog", 1)
	b.Add("docs", "home")
	b.Add("blog", "home")
	g, err := b.Build(ctx)
	if err != nil {
		log.Fatal(err)
	}
	ranks, err := pagerank.Rank(ctx, g)
	if err != nil {
		log.Fatal(err)
	}
	for name, rank := range ranks.Top(10) {
		fmt.Printf("%s %.6f\n", name, rank)
	}
	// Output:
	// home 0.486486
	// docs 0.360135
	// blog 0.153378
}

func ExampleSeeds() {
	ctx := context.Background()
	b := graph.NewBuilder(graph.Rules{})
	b.Add("home", "docs")
	b.Add("docs", "home")
	b.Add("spam", "home")
	g, err := b.Build(ctx)
	if err != nil {
		log.Fatal(err)
	}
	ranks, err := pagerank.Rank(ctx, g, pagerank.Seeds(map[string]float64{"home": 1}), pagerank.Damping(0.5))
	if err != nil {
		log.Fatal(err)
	}
	for name, rank := range ranks.All() {
		fmt.Printf("%s %.6f\n", name, rank)
	}
	// Output:
	// docs 0.333333
	// home 0.666667
	// spam 0.000000
}

// A run that was capped still has ranks, and another can go on from them.
func ExampleStart() {
	ctx := context.Background()
	b := graph.NewBuilder(graph.Rules{})
	b.Add("a", "b")
	g, err := b.Build(ctx)
	if err != nil {
		log.Fatal(err)
	}
	rough, err := pagerank.Rank(ctx, g, pagerank.MaxRounds(5))
	if !errors.Is(err, pagerank.ErrNotConverged) {
		log.Fatal(err)
	}
	fmt.Printf("after %d rounds, the error is at most %.2f\n", rough.Rounds(), rough.ErrorBound())

	fine, err := pagerank.Rank(ctx, g, pagerank.Start(rough.All()))
	if err != nil {
		log.Fatal(err)
	}
	rank, _ := fine.Of("b")
	fmt.Printf("b %.6f\n", rank)
	// Output:
	// after 5 rounds, the error is at most 0.08
	// b 0.649123
}

func ExampleRanks_Suggest() {
	ctx, b := context.Background(), graph.NewBuilder(graph.Rules{})
	for _, link := range [][2]string{{"home", "blog"}, {"blog", "home"}, {"blog", "shop"}, {"shop", "home"}} {
		b.Add(link[0], link[1])
	}
	g, err := b.Build(ctx)
	if err != nil {
		log.Fatal(err)
	}
	ranks, err := pagerank.Rank(ctx, g)
	if err != nil {
		log.Fatal(err)
	}
	found, err := ranks.Suggest(ctx, "shop", 1)
	if err != nil {
		log.Fatal(err)
	}
	source := found.Links[0].Source
	shop, _ := g.Find("shop")
	edited, err := g.Edited(ctx, []graph.Edit{{Edge: graph.Edge{Source: source, Target: shop, Weight: 1}}})
	if err != nil {
		log.Fatal(err)
	}
	after, err := ranks.After(ctx, edited)
	fmt.Printf("a link from %s gains %.4f; a run shows %.4f (%v)\n", g.Name(source), found.Links[0].Rank, after.At(shop)-ranks.At(shop), err)
	// Output: a link from home gains 0.1185; a run shows 0.1185 (<nil>)
}
