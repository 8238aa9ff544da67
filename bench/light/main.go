// Light does what rondo pagerank FILE --top 20 does for a gzipped edge list, with
// only the library's light packages. What the command takes beyond it is start-up.
//
//	light FILE.gz THREADS
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"strconv"

	"github.com/klauspost/compress/gzip"

	"github.com/rondo/rondo/datasets/delimited"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/iterate"
	"github.com/rondo/rondo/pagerank"
)

func printTop(ctx context.Context, path string, threads int) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	text, err := gzip.NewReader(file)
	if err != nil {
		return err
	}
	builder := graph.NewBuilder(graph.Rules{})
	builder.Threads = threads
	if _, err := delimited.ReadEdges(ctx, builder, path, text, delimited.Options{}); err != nil {
		return err
	}
	g, err := builder.Build(ctx)
	if err != nil {
		return err
	}
	ranks, err := pagerank.Rank(ctx, g, pagerank.On(iterate.Threads(threads)))
	if err != nil {
		return err
	}
	rows := []byte("node\trank\n")
	for name, rank := range ranks.Top(20) {
		rows = fmt.Appendf(rows, "%s\t%v\n", name, rank)
	}
	_, err = os.Stdout.Write(rows)
	return err
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: light FILE.gz THREADS")
	}
	threads, err := strconv.Atoi(os.Args[2])
	if err == nil {
		err = printTop(context.Background(), os.Args[1], threads)
	}
	if err != nil {
		log.Fatal(err)
	}
}
