package app

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/rondo/rondo/crawl"
	"github.com/rondo/rondo/datasets"
	"github.com/rondo/rondo/datasets/delimited"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/flagvalue"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/storedir"
)

func (c *Call) addInputFlags() {
	flags, o := c.flags, &c.input
	forGraphs := c.uses&GraphInput != 0
	if forGraphs {
		flags.StringVar(&o.Weight, "weight", "", "take weights from this `COLUMN`: a name, or a number from 1")
		flags.BoolVar(&o.Rules.Undirected, "undirected", false, "add the reverse of each edge but a self-loop")
		flags.BoolVar(&o.Rules.Reverse, "reverse", false, "turn each edge round")
		flags.StringVar(&o.Nodes, "nodes", "", "add the nodes in this `FILE`, one name a line")
	}
	setMerge := func(word string) { o.Rules.MergeDuplicates = word == "merge" }
	setDrop := func(word string) { o.Rules.DropSelfLoops = word == "drop" }
	flags.Var(flagvalue.OneOf("", setMerge, "count", "merge"), "duplicates", "count repeated edges, or merge them and add any weights (default count; for a crawl, merge)")
	flags.Var(flagvalue.OneOf("", setDrop, "keep", "drop"), "self-loops", "keep or drop edges from a node to itself (default keep; for a crawl, drop)")
	flags.StringVar(&o.Names, "names", "", "call the nodes by their labels in this `FILE` of ids and labels, such as a host graph's vertices")
	c.addCrawlFlags()

	formats := crawl.Formats()
	if forGraphs {
		formats = append(datasets.Formats(), formats...)
		flags.StringVar(&o.Source, "source", "", "the `COLUMN` that edges start from (default guessed)")
		flags.StringVar(&o.Target, "target", "", "the `COLUMN` that edges lead to (default guessed)")
		setHeader := func(word string) {
			o.Header = map[string]delimited.Header{"yes": delimited.HeaderYes, "no": delimited.HeaderNo}[word]
		}
		flags.Var(flagvalue.OneOf("", setHeader, "yes", "no"), "header", "whether the first row names the columns (default guessed)")
	}
	flags.StringVar(&o.Format, "format", "", "the inputs' `FORMAT`: "+strings.Join(formats, ", ")+" (default guessed)")
	flags.StringVar(&o.Delimiter, "delimiter", "", "tab, space, comma, semicolon or a `CHARACTER` (default guessed)")
	flags.StringVar(&o.Encoding, "encoding", "", "the `NAME` of the text's encoding, such as windows-1252")
}

// Graph reads the arguments as one graph, by the [GraphInput] flags. They may be
// a crawl. It records nodes, edges, skipped_lines and load_seconds with [Call.Stat].
func (c *Call) Graph(ctx context.Context) (*graph.Graph, error) {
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
	elapsed := time.Since(start)
	c.Stat("nodes", g.Nodes())
	c.Stat("edges", g.Edges())
	c.Stat("skipped_lines", c.summary.SkippedLines)
	c.Stat("load_seconds", elapsed.Seconds())
	c.Summaryf("read %d nodes and %d edges in %.2f s; lines skipped: %d", g.Nodes(), g.Edges(), elapsed.Seconds(), c.summary.SkippedLines)
	return g, nil
}

func (c *Call) takeInputs(ifNone string) error {
	if len(c.Args) == 0 {
		return Usagef("%s", ifNone)
	}
	for _, path := range append([]string{c.input.Nodes, c.input.Names}, c.Args...) {
		if err := cmp.Or(c.take(path), spare(path, c.output, c.statsPath)); err != nil {
			return err
		}
	}
	return nil
}

func (c *Call) plainGraph(ctx context.Context) (*graph.Graph, error) {
	if at := slices.IndexFunc(crawlFlags, c.Given); at >= 0 && !slices.ContainsFunc(c.Args, isStoreOrAbsent) {
		return nil, Usagef("--%s is for crawls, and %s is not known to be one; if it is, give its --format", crawlFlags[at], input.NameOf(c.Args[0]))
	}
	if c.skipBad > 0 && c.uses&KeyValue == 0 {
		return nil, Usagef("--skip-bad is for crawls; a graph file's bad lines are never skipped")
	}
	options := c.input
	options.Threads, options.Progress = c.threads, c.display.showLoad
	g, summary, err := datasets.Load(ctx, c.Args, options)
	c.summary = summary
	for _, notice := range summary.Notices {
		c.say(notice)
	}
	for _, warning := range summary.Warnings {
		c.Warnf("%s", warning)
	}
	if err != nil {
		return nil, err
	}
	// To the library, a rule that is off leaves a store as it is.
	asked, built := c.input.Rules, g.Rules()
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
func isStoreOrAbsent(path string) bool {
	_, err := os.Stat(path)
	return storedir.HasManifest(path) || err != nil && path != standardStream
}

// Files returns the arguments, once it has checked that there are some, and
// that no output would harm them.
func (c *Call) Files() ([]string, error) {
	if len(c.Args) == 0 {
		return nil, Usagef("give a file, or - for standard input")
	}
	outputs := []string{c.statsPath, c.output}
	if c.uses&InPlace != 0 {
		outputs = outputs[:1]
	}
	for _, path := range c.Args {
		if err := cmp.Or(c.take(path), spare(path, outputs...)); err != nil {
			return nil, err
		}
	}
	return c.Args, nil
}

// Summary says how [Call.Graph] read its inputs.
func (c *Call) Summary() datasets.Summary { return c.summary }

// Open opens a further input, plain or compressed, or standard input for "-".
// The name is for messages. The result may replace it, as a new result does an old one.
func (c *Call) Open(ctx context.Context, path string) (content io.ReadCloser, name string, err error) {
	if err := c.take(path); err != nil {
		return nil, "", err
	}
	if err := spare(path, c.statsPath); err != nil {
		return nil, "", err
	}
	file, err := input.Open(ctx, path, nil)
	if err != nil {
		return nil, "", err
	}
	return file, file.Name, nil
}

func (c *Call) take(path string) error {
	if path == standardStream && c.stdinTaken {
		return Usagef("standard input can be read only once, but - is given twice")
	}
	c.stdinTaken = c.stdinTaken || path == standardStream
	return nil
}
