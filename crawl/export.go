package crawl

import (
	"iter"

	"github.com/rondo/rondo/crawl/internal/fetch"
	"github.com/rondo/rondo/crawl/internal/frog"
	"github.com/rondo/rondo/crawl/internal/page"
	"github.com/rondo/rondo/iterate"
)

// readExports makes one capture of all that Screaming Frog's rows say of each URL.
func (p *pipeline) readExports(paths []string) captures {
	if len(paths) == 0 {
		return nil
	}
	read := run(p, iterate.Job[string, frog.Row, string, frog.Row, capture]{Name: "read", Map: shareRow, Reduce: gatherRows}, frog.Source(p.Delimiter, p.Encoding, paths...))
	p.countDamaged(read.Counters)
	return read
}

// shareRow sends a row to its source, and its status to its target as the kind Other.
func shareRow(source string, row frog.Row, out *iterate.Emitter[string, frog.Row]) error {
	if row.Kind != frog.Hyperlink { // those count when they are resolved
		out.Count(allLinks, 1)
		out.Count(notHyperlink, 1)
	}
	if row.Kind == frog.Other || source == "" || row.Target == "" {
		return nil
	}
	if out.Emit(source, row); row.Status != 0 {
		out.Emit(row.Target, frog.Row{Kind: frog.Other, Status: row.Status})
	}
	return nil
}

func gatherRows(url string, rows iter.Seq[frog.Row], out *iterate.Output[capture]) error {
	c := capture{URL: url, Kind: fetch.Other, Verbatim: true}
	// Where rows disagree, the greatest wins, whatever their order.
	for row := range rows {
		switch row.Kind {
		case frog.Redirect:
			c.Kind, c.Response.Location = fetch.Redirect, max(c.Response.Location, row.Target)
		case frog.Canonical:
			c.Response.Canonical = max(c.Response.Canonical, row.Target)
		case frog.Other:
			c.Response.Status = max(c.Response.Status, row.Status)
		}
	}
	c.Pack(func(yield func(page.Link) bool) {
		for row := range rows {
			if row.Kind == frog.Hyperlink && !yield(page.Link{Href: row.Target, Anchor: row.Anchor, NoFollow: row.NoFollow}) {
				return
			}
		}
	})
	if c.LinkCount > 0 {
		c.Kind = fetch.Page
	}
	out.Count(allRecords, 1)
	out.Emit(c)
	return nil
}
