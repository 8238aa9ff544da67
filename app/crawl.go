package app

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/rondo/rondo/crawl"
	"github.com/rondo/rondo/crawl/table"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/flagvalue"
	"github.com/rondo/rondo/internal/storedir"
	"github.com/rondo/rondo/internal/tile"
)

// crawlFlags are those that mean nothing for any other input.
var crawlFlags = []string{"base-url", "nofollow", "redirects", "canonical", "level", "www", "index-html", "internal"}

func (c *Call) addCrawlFlags() {
	flags, o := c.flags, &c.crawl
	setNoFollow := func(word string) {
		o.NoFollow = map[string]crawl.NoFollow{"drop": crawl.Drop, "evaporate": crawl.Evaporate, "follow": crawl.Follow}[word]
	}
	setLevel := func(word string) {
		o.Level = map[string]crawl.Level{"page": crawl.Pages, "host": crawl.Hosts, "domain": crawl.Domains}[word]
	}
	flags.Var(flagvalue.Date(&c.at, true), "at", "read a table's pages as they were last captured by this `DATE`, such as 2026-05-15")
	flags.StringVar(&o.BaseURL, "base-url", "", "read a folder of HTML as the site at this `URL`")
	flags.Var(flagvalue.OneOf("page", setLevel, "page", "host", "domain"), "level", "what a crawl's nodes are")
	flags.BoolVar(&o.Internal, "internal", false, "keep only a crawl's links to hosts that were crawled")
	flags.Var(flagvalue.OneOf("drop", setNoFollow, "drop", "evaporate", "follow"), "nofollow", "leave such links out, let their share of rank go to no one, or follow them")
	flags.Var(flagvalue.Either(&o.IgnoreRedirects, "follow", "ignore"), "redirects", "whether a URL that redirects merges into where it leads")
	flags.Var(flagvalue.Either(&o.IgnoreCanonicals, "follow", "ignore"), "canonical", "whether a page merges into its rel=canonical")
	flags.Var(flagvalue.Either(&o.MergeWWW, "keep", "merge"), "www", "whether www. makes a different host")
	flags.Var(flagvalue.Either(&o.KeepIndexHTML, "merge", "keep"), "index-html", "whether /d/index.html is /d/")
}

func (c *Call) crawlOptions() crawl.Options {
	o, in := c.crawl, c.input
	o.Format, o.Delimiter, o.Encoding = in.Format, in.Delimiter, in.Encoding
	o.Undirected, o.Reverse = in.Rules.Undirected, in.Rules.Reverse
	o.KeepRepeats, o.KeepSelfLinks = c.Flag("duplicates") == "count", c.Flag("self-loops") == "keep"
	o.Threads, o.Executor = c.threads, forRondo{c}.QuietExecutor()
	o.Budget, o.Overflow = in.Budget, in.Overflow
	// To a graph command, --names alone only labels the nodes.
	if format := strings.ToLower(in.Format); format == "hostgraph" || format == "" && (c.uses&GraphInput == 0 || c.Given("level") || c.Given("www")) {
		o.Vertices = in.Names
	}
	return o
}

// isCrawl leaves to the flags for columns an export that is wanted as a plain table.
func (c *Call) isCrawl(ctx context.Context) bool {
	if slices.ContainsFunc(c.Args, func(path string) bool { return table.Is(ctx, path) }) {
		return true
	}
	isStore := func(path string) bool { return storedir.HasManifest(ctx, path) }
	return !c.Given("source") && !c.Given("target") && !slices.ContainsFunc(c.Args, isStore) && crawl.Recognise(ctx, c.Args, c.crawlOptions())
}

// Links reads the arguments as one crawl, by the [CrawlInput] flags, and records
// its summary with [Call.Stat]. The result must be closed.
func (c *Call) Links(ctx context.Context) (*crawl.Links, error) {
	if err := c.takeInputs("give a crawl: WARC files, a folder of HTML, or Screaming Frog's export of links"); err != nil {
		return nil, err
	}
	c.limitGraph(0)
	return c.extract(ctx)
}

func (c *Call) extract(ctx context.Context) (*crawl.Links, error) {
	options, start := c.crawlOptions(), time.Now()
	for _, flag := range []string{"weight", "header", "nodes", "names"} {
		if c.Given(flag) && (flag != "names" || options.Vertices == "") {
			return nil, Usagef("--%s does not apply to a crawl; to read an export as a plain table, give --format edges", flag)
		}
	}
	links, err := c.extractAny(ctx, options)
	if err != nil {
		return nil, err
	}
	s := links.Summary
	c.summary.Files = s.Files
	c.Stat("crawl", s)
	c.Stat("extract_seconds", time.Since(start).Seconds())
	if c.Summaryf("%s", describeAccount("records", s.Records)); c.table == nil {
		c.Summaryf("%s", describeAccount("links", s.Links))
	}
	if s.Redirects+s.Canonicals > 0 {
		c.Summaryf("URLs merged into others: %d by redirects, %d by canonicals", s.Redirects, s.Canonicals)
	}
	for _, warning := range s.Warnings {
		c.Warnf("%s", warning)
	}
	return links, nil
}

func (c *Call) crawlGraph(ctx context.Context) (*graph.Graph, error) {
	links, err := c.extract(ctx)
	if err != nil {
		return nil, err
	}
	if c.keepsLinks {
		c.keptLinks = links
	} else {
		defer c.closeTable()
		defer links.Close()
	}
	return c.buildGraph(ctx, nil, links.Graph)
}

// checkCrawlFlags lets them pass only for a store that was built with the same.
func (c *Call) checkCrawlFlags(g *graph.Graph) error {
	for _, flag := range crawlFlags {
		switch built, known := tile.Of(g).ReadWith[flag]; {
		case !c.Given(flag):
		case !known:
			return Usagef("--%s is for crawls, and %s is not one", flag, c.Args[0])
		case strings.TrimSuffix(built, "/") != strings.TrimSuffix(c.Flag(flag), "/"):
			return Usagef("--%s differs from how %s was built, which was with %s; leave it out, or convert the crawl again", flag, c.Args[0], built)
		}
	}
	return nil
}

func describeAccount(things string, a crawl.Account) string {
	list := func(counts map[string]int64) string {
		var parts []string
		for _, reason := range slices.Sorted(maps.Keys(counts)) {
			parts = append(parts, fmt.Sprint(strings.ReplaceAll(reason, "_", " "), " ", counts[reason]))
		}
		return cmp.Or(strings.Join(parts, ", "), "none")
	}
	return fmt.Sprintf("%s: %d. Used: %s. Left out: %s", things, a.Total, list(a.Used), list(a.LeftOut))
}
