package app

import (
	"context"
	"slices"

	"github.com/rondo/rondo/crawl"
	"github.com/rondo/rondo/crawl/table"
	"github.com/rondo/rondo/datasets"
)

// checkTable refuses what does not go with a table among the inputs, or without one.
func (c *Call) checkTable() error {
	at := slices.IndexFunc(c.Args, func(path string) bool { return table.Is(context.Background(), path) })
	switch {
	case c.uses&(GraphInput|CrawlInput) == 0:
	case at < 0 && !c.at.IsZero():
		return Usagef("--at is for a table of pages, and %s is not one; rondo table add makes one of any crawl", c.Args[0])
	case at >= 0 && len(c.Args) > 1:
		return Usagef("%s is a table, and so stands alone; add other crawls to it with rondo table add", c.Args[at])
	case at >= 0 && c.cluster.role != alone:
		return Usagef("%s is a table, which lives on one machine; for a cluster, make a store of it with rondo convert", c.Args[at])
	}
	return nil
}

func (c *Call) extractAny(ctx context.Context, o crawl.Options) (links *crawl.Links, err error) {
	if !table.Is(ctx, c.Args[0]) {
		return crawl.Extract(ctx, c.Args, o)
	}
	if c.table, err = table.Open(c.Args[0], table.Read); err != nil {
		return nil, err
	}
	if links, err = c.table.Extract(ctx, c.at, o); err != nil {
		return nil, err
	}
	if links.Summary.Files = []datasets.File{{Name: c.Args[0], Format: "table"}}; links.Summary.Records.Total == 0 && !c.at.IsZero() {
		links.Summary.Warnings = []string{"the table has no capture from before the end of --at " + c.Flag("at")}
	}
	return links, nil
}

func (c *Call) closeTable() {
	if c.table != nil {
		_ = c.table.Close() // it was only read
	}
}
