// Hops prints the fewest links that lead from one node to each that it reaches.
// It shows how to write a vertex program.
//
//	go run ./examples/hops examples/links.tsv home
package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log"
	"math"
	"os"

	"github.com/rondo/rondo/datasets"
	"github.com/rondo/rondo/iterate"
)

// A node's value is its distance so far, and a tally says whether any has changed.
type block = iterate.Block[float64, struct{}, bool]

// hopsFrom needs no driver: a program stops once a round leaves its tallies zero.
func hopsFrom(source int) iterate.VertexProgram[float64, struct{}, bool] {
	return iterate.VertexProgram[float64, struct{}, bool]{
		Name:   "hops",
		Gather: iterate.Min,
		Start: func(b *block) {
			for i := range b.Values {
				if b.Node(i) != source {
					b.Values[i] = math.Inf(1)
				}
			}
		},
		Map: func(b *block) {
			for i, hops := range b.Values {
				b.Messages[i] = hops + 1
			}
		},
		Reduce: func(b *block) {
			for i, hops := range b.Gathered {
				if hops < b.Values[i] {
					b.Values[i], *b.Tally = hops, true
				}
			}
		},
	}
}

func run(ctx context.Context, out io.Writer, path, name string) error {
	g, err := datasets.Open(ctx, path, datasets.Options{})
	if err != nil {
		return err
	}
	source, found := g.Find(name)
	if !found {
		return fmt.Errorf("%s has no node %q", path, name)
	}
	result, err := hopsFrom(source).Run(ctx, g, nil)
	if err != nil {
		return err
	}
	rows := bufio.NewWriter(out)
	for node, hops := range result.Values {
		if !math.IsInf(hops, 1) {
			fmt.Fprintf(rows, "%s\t%.0f\n", g.Name(node), hops)
		}
	}
	return rows.Flush()
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: hops FILE NODE")
	}
	if err := run(context.Background(), os.Stdout, os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}
