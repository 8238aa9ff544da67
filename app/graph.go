package app

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/rondo/rondo/datasets"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/storedir"
	"github.com/rondo/rondo/jobs/build"
)

// Needs is what the job to come needs of a graph. The zero value will do: it only
// leaves the work, and any refusal, until the job starts.
type Needs struct {
	// Lists are derived as a part of the loading.
	Lists graph.Lists
	// NodeBytes is the memory for each node, with the result.
	NodeBytes int64
	// Whole is for [graph.Graph.Edited] and [graph.Graph.Out]. Each worker of a cluster then reads all partitions.
	Whole bool
}

// Graph reads the arguments as one graph, by the [GraphInput] flags. They may be
// a crawl. It records nodes, edges, skipped_lines and load_seconds with [Call.Stat].
func (c *Call) Graph(ctx context.Context, needs Needs) (*graph.Graph, error) {
	c.limitGraph(needs.NodeBytes)
	c.needs = needs
	if err := c.takeInputs("give a graph file, or - for standard input"); err != nil {
		return nil, err
	}
	start, read := time.Now(), c.plainGraph
	if c.isCrawl(ctx) {
		read = c.crawlGraph
	}
	g, err := read(ctx)
	if err != nil {
		return nil, err
	}
	if g.Nodes() == 0 {
		return nil, fmt.Errorf("%s: the input is empty: it has no edges and no nodes", strings.Join(c.Args, ", "))
	}
	if needs.Lists != 0 {
		c.display.show("deriving", 0, "")
		if err := g.Derive(ctx, needs.Lists, c.threads); err != nil {
			return nil, err
		}
	}
	elapsed := time.Since(start)
	c.Stat("nodes", g.Nodes())
	c.Stat("edges", g.Edges())
	c.Stat("skipped_lines", c.summary.SkippedLines)
	c.Stat("load_seconds", elapsed.Seconds())
	c.Summaryf("read %d nodes and %d edges in %.2f s; lines skipped: %d", g.Nodes(), g.Edges(), elapsed.Seconds(), c.summary.SkippedLines)
	return g, nil
}

func (c *Call) limitGraph(nodeBytes int64) {
	c.input.Budget, c.input.Overflow = c.budget(nodeBytes), build.Overflow(c.showSilently)
}

func (c *Call) plainGraph(ctx context.Context) (*graph.Graph, error) {
	excused := func(path string) bool { return isStoreOrAbsent(ctx, path) }
	if at := slices.IndexFunc(crawlFlags, c.Given); at >= 0 && !slices.ContainsFunc(c.Args, excused) {
		return nil, Usagef("--%s is for crawls, and %s is not known to be one; if it is, give its --format", crawlFlags[at], input.NameOf(c.Args[0]))
	}
	if c.skipBad > 0 && c.uses&KeyValue == 0 {
		return nil, Usagef("--skip-bad is for crawls; a graph file's bad lines are never skipped")
	}
	options := c.input
	options.Threads, options.Progress = c.threads, c.display.showLoad
	load := func(ctx context.Context) (g *graph.Graph, err error) {
		g, c.summary, err = datasets.Load(ctx, c.Args, options)
		return g, err
	}
	var g *graph.Graph
	var err error
	isStore := storedir.HasManifest(ctx, c.Args[0])
	if isStore {
		options.Budget = c.storeBudget()
		g, err = load(ctx)
	} else {
		g, err = c.buildGraph(ctx, c.Args, load)
	}
	for _, notice := range c.summary.Notices {
		c.say(notice)
	}
	for _, warning := range c.summary.Warnings {
		c.Warnf("%s", warning)
	}
	if err != nil {
		return nil, err
	}
	// To the library, a rule that is off leaves a store as it is.
	asked, built := c.input.Rules, g.Rules()
	if !isStore && !strings.HasPrefix(c.Args[0], input.SNAPPrefix) {
		built = asked // a format may mirror its edges, whatever --undirected says
	}
	for flag, differs := range map[string]bool{
		"undirected": asked.Undirected != built.Undirected, "reverse": asked.Reverse != built.Reverse,
		"duplicates": asked.MergeDuplicates != built.MergeDuplicates, "self-loops": asked.DropSelfLoops != built.DropSelfLoops,
	} {
		if differs && c.Given(flag) {
			return nil, Usagef("--%s differs from how %s was built; leave it out", flag, c.Args[0])
		}
	}
	return g, c.checkCrawlFlags(g)
}

// isStoreOrAbsent leaves a missing file to be reported as that.
func isStoreOrAbsent(ctx context.Context, path string) bool {
	_, err := files.Stat(ctx, path)
	return storedir.HasManifest(ctx, path) || err != nil && path != standardStream
}
