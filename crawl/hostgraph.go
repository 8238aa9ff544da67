package crawl

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rondo/rondo/crawl/internal/address"
	"github.com/rondo/rondo/datasets"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/tile"
)

// hostGraphIn finds the vertices by their name, as Common Crawl gives it to a
// file or a folder of parts, and by their first line. A folder may hold both halves.
func hostGraphIn(ctx context.Context, paths []string, o Options) (vertices, edges []string) {
	if o.Vertices != "" {
		return []string{o.Vertices}, paths
	}
	isNamed := func(path, half string) bool {
		absolute := files.Clean(path)
		if files.IsLocal(ctx) { // a worker's own folder says nothing
			absolute, _ = filepath.Abs(path)
		}
		name := strings.ToLower(filepath.Base(absolute))
		// A ".paths" file only lists the parts to download.
		return strings.Contains(name, half) && !strings.Contains(name, ".paths") || filepath.Base(filepath.Dir(absolute)) == half
	}
	if len(paths) == 1 && !isNamed(paths[0], "vertices") {
		dir := paths[0]
		entries, _ := files.ReadDir(ctx, dir) // a file has none
		paths = nil
		for _, entry := range entries {
			if path := files.Join(dir, entry.Name()); isNamed(path, "vertices") || isNamed(path, "edges") {
				paths = append(paths, path)
			}
		}
	}
	for _, path := range paths {
		if isNamed(path, "vertices") {
			vertices = append(vertices, path)
		} else {
			edges = append(edges, path)
		}
	}
	if len(vertices) == 0 || o.Format == "" && !startsWithHosts(ctx, vertices[0]) {
		return nil, nil
	}
	return vertices, edges
}

// startsWithHosts looks for top-level domains at the front, since other tables have dots in their labels too.
func startsWithHosts(ctx context.Context, path string) bool {
	if parts, err := filesUnder(ctx, path, nil); err == nil {
		parts = slices.DeleteFunc(parts, func(part string) bool { return strings.HasPrefix(filepath.Base(part), "_") })
		return len(parts) > 0 && startsWithHosts(ctx, parts[0])
	}
	if info, err := files.Stat(ctx, path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := input.Open(ctx, path, nil)
	if err != nil {
		return false
	}
	defer file.Close()
	lines, hosts := 0, 0
	for line := range strings.Lines(string(file.Head())) {
		_, name, _ := strings.Cut(line, "\t")
		if first, _, hasDot := strings.Cut(name, "."); hasDot && address.IsTopLevel(first) {
			hosts++
		}
		lines++
	}
	return 2*hosts > lines
}

// readHostGraph folds numbers in the graph's builder: there are billions of
// links, and none needs any rule but its level's.
func readHostGraph(ctx context.Context, in inputs, o Options) (*Links, error) {
	g, read, err := datasets.Load(ctx, in.edges, datasets.Options{
		Names: in.vertices[0], MoreNames: in.vertices[1:], Fold: o.foldReversed,
		Delimiter: o.Delimiter, Encoding: o.Encoding, Rules: o.graphRules(), Threads: o.Threads, Budget: o.Budget, Overflow: o.Overflow,
	})
	if err != nil {
		return nil, err
	}
	tile.Of(g).ReadWith = o.flags()
	var rows int64
	for _, file := range read.Files {
		rows += file.Edges
	}
	// Under Undirected, the graph has each link both ways.
	kept := g.Edges()
	if o.Undirected {
		kept = 0
		for e := range g.All() {
			if e.Source <= e.Target {
				kept++
			}
		}
	}
	counters := map[string]int64{allLinks: rows, usedLink: kept, selfOrRepeated: rows - kept}
	summary := Summary{Files: in.files, Records: accountOf(allRecords, nil), Links: accountOf(allLinks, counters), Warnings: read.Warnings}

	each := func(ctx context.Context, sink func(Link) error) error {
		for e := range g.All() {
			if err := cmp.Or(ctx.Err(), sink(Link{Source: g.Name(e.Source), Target: g.Name(e.Target)})); err != nil {
				return err
			}
		}
		return nil
	}
	return &Links{Summary: summary, each: each, graph: func(context.Context) (*graph.Graph, error) { return g, nil }, close: func() {}}, nil
}

// foldReversed names the node of a host such as uk.co.bbc.www.
func (o Options) foldReversed(reversed []byte) []byte {
	labels := strings.Split(strings.ToLower(string(reversed)), ".")
	slices.Reverse(labels)
	host := strings.Join(labels, ".")
	if o.Level == Domains {
		return []byte(address.Domain(host))
	}
	return []byte(o.hostName(host))
}
