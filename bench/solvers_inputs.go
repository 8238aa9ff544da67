package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/rondo/rondo/internal/output"
)

// publicGraphs has a pattern for the files of the public data that hold a graph, and the flags to read them with.
// Of the crawls, it leaves out those with no links, and further ones of a single link.
var publicGraphs = []string{
	"snap/wiki-Vote.txt.gz", "snap/p2p-*", "snap/ca-GrQc.txt", "snap/facebook_combined.txt.gz --undirected", "snap/email-*",
	"snap/soc-sign-*", "snap/web-*", "snap/wikispeedia-links.tsv.gz",
	"webgraph/*/*.graph", "webgraph/*.graph",
	"matrix/*.mtx", "matrix/web-edu.mtx --undirected", "matrix/out.* --weight=3",
	"tables/got-s1-edges.csv --undirected --weight=Weight", "tables/moreno_blogs.csv", "tables/*.parquet", "tables/*.txt",
	"graphalytics/example/*.e", "graphalytics/sssp/*.e", "graphalytics/*/dir-input --format=adjacency",
	"seo/*links.csv.gz", "warc/iana.warc.gz", "warc/*-original.warc.gz", "warc/whirlwind.warc", "warc/example-iana.*", "warc/example.warc",
}

// A shape is a graph with a million nodes, and so many partitions.
type shape struct {
	name  string
	edges func(add func(source, target int))
}

const gridSide, shapeNodes = 1000, gridSide * gridSide

var shapes = []shape{
	{"grid.el", func(add func(int, int)) {
		for node := range shapeNodes {
			if node%gridSide < gridSide-1 {
				add(node, node+1)
			}
			if node+gridSide < shapeNodes {
				add(node, node+gridSide)
			}
		}
	}},
	{"path.el", func(add func(int, int)) {
		for node := 1; node < shapeNodes; node++ {
			add(node-1, node)
		}
	}},
	{"star.el", func(add func(int, int)) {
		for node := 1; node < shapeNodes; node++ {
			add(0, node)
		}
	}},
}

func (s shape) write(ctx context.Context, path string) error {
	return output.Write(ctx, path, func(w io.Writer) error {
		lines := bufio.NewWriter(w)
		s.edges(func(source, target int) { fmt.Fprintf(lines, "%d\t%d\n", source, target) })
		return lines.Flush()
	})
}

// solverGraphs returns the public graphs, and each shape in either direction and in both.
func (w *workspace) solverGraphs(ctx context.Context) (graphs []*solverGraph, err error) {
	data, err := publicData()
	if err != nil {
		return nil, err
	}
	add := func(path string, flags ...string) {
		name := strings.TrimPrefix(filepath.ToSlash(path), filepath.ToSlash(filepath.Clean(data))+"/")
		if filepath.Dir(path) == w.dir {
			name = filepath.Base(path)
		}
		if name = strings.Join(append([]string{name}, flags...), " "); strings.Contains(name, w.only) {
			graphs = append(graphs, &solverGraph{Name: name, source: append([]string{path}, flags...)})
		}
	}
	for _, line := range publicGraphs {
		words := strings.Fields(line)
		paths, _ := filepath.Glob(filepath.Join(data, words[0]))
		if len(paths) == 0 {
			return nil, fmt.Errorf("%s has no %s", data, words[0])
		}
		for _, path := range paths {
			add(path, words[1:]...)
		}
	}
	for _, s := range shapes {
		path, err := w.ensureInput(s.name, func(path string) error { return s.write(ctx, path) })
		if err != nil {
			return nil, err
		}
		add(path)
		add(path, "--reverse")
		add(path, "--undirected")
	}
	if len(graphs) == 0 {
		return nil, fmt.Errorf("no graph's name holds %q", w.only)
	}
	return graphs, nil
}
