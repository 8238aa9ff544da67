package crawl

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rondo/rondo/crawl/internal/address"
	"github.com/rondo/rondo/crawl/internal/captured"
	"github.com/rondo/rondo/datasets"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/iterate"
)

// Options say how a crawl becomes a graph. The zero value has the defaults of
// the rondo command. Errors name each field by its flag, and wrap [datasets.ErrOption].
type Options struct {
	hidden //lint:ignore U1000 seam.Of reaches it.

	// Format is one of the [Formats]. Without it, each input's content decides.
	Format string
	// BaseURL is where a folder of HTML files is served.
	BaseURL string
	// Vertices makes the inputs the edges of a host graph, and is the path of its vertices.
	Vertices string
	// Delimiter and Encoding are for exports: see [datasets.Options].
	Delimiter, Encoding string

	NoFollow NoFollow
	Level    Level
	// IgnoreRedirects and IgnoreCanonicals leave such URLs as nodes of their own.
	IgnoreRedirects, IgnoreCanonicals bool
	// MergeWWW drops "www." from hosts.
	MergeWWW bool
	// KeepIndexHTML keeps /d/index.html apart from /d/.
	KeepIndexHTML bool
	// Internal keeps only links to hosts that have a crawled page.
	Internal                   bool
	KeepRepeats, KeepSelfLinks bool
	// Undirected and Reverse apply to the graph, as in graph.Rules.
	Undirected, Reverse bool

	// Executor runs the jobs; nil means all cores.
	Executor iterate.Executor
	// Threads is the most threads that build the graph; 0 means all cores.
	Threads int
	// Budget and Overflow limit the memory of the graph: see [datasets.Options].
	Budget   graph.Budget
	Overflow graph.Overflow

	// archive has the links of captures that come from a table.
	archive captured.Archive
}

// NoFollow says what becomes of links with rel nofollow, ugc or sponsored, or
// under a robots tag or header that forbids following.
type NoFollow int

// The choices of NoFollow.
const (
	Drop NoFollow = iota
	// Evaporate counts the link in its page's out-weight, and gives its target nothing.
	Evaporate
	Follow
)

var noFollowNames = []string{Drop: "drop", Evaporate: "evaporate", Follow: "follow"}

// A Level says what a node is.
type Level int

// The levels.
const (
	Pages Level = iota
	Hosts
	// Domains are the registrable ones, under the ICANN section of the public suffix list.
	Domains
)

var levelNames = []string{Pages: "page", Hosts: "host", Domains: "domain"}

func badOption(format string, args ...any) error {
	return fmt.Errorf("%w: %s", datasets.ErrOption, fmt.Sprintf(format, args...))
}

// settled checks the options, and gives each its one spelling.
func (o Options) settled() (Options, error) {
	o.Format = strings.ToLower(o.Format)
	switch {
	case o.Format != "" && !slices.Contains(Formats(), o.Format):
		return o, badOption("--format %q: for a crawl, give one of %s", o.Format, strings.Join(Formats(), ", "))
	case o.NoFollow < Drop || o.NoFollow > Follow || o.Level < Pages || o.Level > Domains:
		return o, badOption("--nofollow or --level has no such value")
	case o.NoFollow == Evaporate && (o.Reverse || o.Undirected):
		return o, badOption("--nofollow evaporate needs the links in their own direction; leave out --reverse and --undirected")
	case o.BaseURL == "":
		return o, nil
	}
	base, err := address.Parse(o.BaseURL)
	if err != nil || strings.ContainsAny(o.BaseURL, "?#") {
		return o, badOption("--base-url %q: give the folder's whole address, such as https://example.org/", o.BaseURL)
	}
	o.BaseURL = strings.TrimSuffix(address.WithoutIndex(base), "/") + "/"
	return o, nil
}

// flags spells the options that shape the links, for a store to keep.
func (o Options) flags() map[string]string {
	either := func(chosen bool, usual, other string) string {
		return map[bool]string{false: usual, true: other}[chosen]
	}
	flags := map[string]string{
		"nofollow": noFollowNames[o.NoFollow], "level": levelNames[o.Level], "internal": strconv.FormatBool(o.Internal),
		"redirects": either(o.IgnoreRedirects, "follow", "ignore"), "canonical": either(o.IgnoreCanonicals, "follow", "ignore"),
		"www": either(o.MergeWWW, "keep", "merge"), "index-html": either(o.KeepIndexHTML, "merge", "keep"),
	}
	for flag, value := range map[string]string{"format": o.Format, "base-url": o.BaseURL, "delimiter": o.Delimiter, "encoding": o.Encoding} {
		if value != "" {
			flags[flag] = value
		}
	}
	return flags
}
