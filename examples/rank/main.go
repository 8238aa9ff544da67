// Rank prints the five highest nodes of a graph file. It shows the library in use.
//
//	go run ./examples/rank examples/links.tsv
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/rondo/rondo/datasets"
	"github.com/rondo/rondo/pagerank"
)

func printTop(ctx context.Context, path string) error {
	g, err := datasets.Open(ctx, path, datasets.Options{})
	if err != nil {
		return err
	}
	ranks, err := pagerank.Rank(ctx, g)
	if err != nil {
		return err
	}
	for name, rank := range ranks.Top(5) {
		fmt.Printf("%.6f %s\n", rank, name)
	}
	return nil
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: rank FILE")
	}
	if err := printTop(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}
