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
	read := run(p, iterate.Job[string, frog.Row, string, frog.Row, capture]{Name: "read", Map: shareRow, Reduce: p.gatherRows}, frog.Source(p.Delimiter, p.Encoding, paths...))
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

func (p *pipeline) gatherRows(url string, rows iter.Seq[frog.Row], out *iterate.Output[capture]) error {
	c := capture{url: url, kind: fetch.Other, verbatim: true}
	// Where rows disagree, the greatest wins, whatever their order.
	for row := range rows {
		switch row.Kind {
		case frog.Redirect:
			c.kind, c.response.location = fetch.Redirect, max(c.response.location, row.Target)
		case frog.Canonical:
			c.response.canonical = max(c.response.canonical, row.Target)
		case frog.Other:
			c.response.status = max(c.response.status, row.Status)
		}
	}
	p.packer.pack(&c, func(yield func(page.Link) bool) {
		for row := range rows {
			if row.Kind == frog.Hyperlink && !yield(page.Link{Href: row.Target, Anchor: row.Anchor, NoFollow: row.NoFollow}) {
				return
			}
		}
	})
	if c.linkCount > 0 {
		c.kind = fetch.Page
	}
	out.Count(allRecords, 1)
	out.Emit(c)
	return nil
}
