package crawl

import (
	"context"
	"errors"

	"github.com/rondo/rondo/crawl/internal/captured"
	"github.com/rondo/rondo/crawl/internal/page"
	"github.com/rondo/rondo/iterate"
)

// KeepCaptures gives all captures of a crawl, before any rule applies, to keep.
func (forTables) KeepCaptures(ctx context.Context, paths []string, o Options, wishes captured.Wishes, keep func(captures) error) (Summary, error) {
	o, in, err := settleInputs(ctx, paths, o)
	switch {
	case err != nil:
		return Summary{}, err
	case len(in.vertices) > 0:
		return Summary{}, errors.New("a host graph has no pages to keep; rondo convert makes a store of it")
	case wishes.Date == 0 && len(in.sites)+len(in.exports) > 0:
		return Summary{}, badOption("%s does not say when it was crawled; give that with --date, as in 2026-05-15", append(in.sites, in.exports...)[0])
	}
	p := newPipeline(ctx, o)
	defer p.closeAllBut(nil)
	p.forTable, p.summary.Files = &wishes, in.files
	all := iterate.Concat(p.readRecords(in.records(p.BaseURL)), p.readExports(in.exports))
	if p.err != nil {
		return Summary{}, p.err
	}
	if p.counters[undated] > 0 && wishes.Date == 0 {
		return Summary{}, badOption("%d responses have no WARC-Date; give one for them with --date", p.counters[undated])
	} else if p.counters[undated]+int64(len(in.exports)) == 0 && wishes.Date != 0 {
		p.summary.Warnings = append(p.summary.Warnings, "--date was not used, since each capture has a date of its own")
	}
	p.summary.Records = accountOf(allRecords, p.counters)
	p.summary.warnOfSkipped(p.counters)
	return p.summary, keep(iterate.Transform(all, func(url string, c capture, put func(string, capture) error) error {
		if c.Date == 0 {
			c.Date = wishes.Date
		}
		return put(url, c)
	}))
}

// undated counts the records that have no date.
const undated = "undated"

// prepareForTable spells links as the folder's files are, since a table does not know the folder when it is read.
func (p *pipeline) prepareForTable(c *capture, links []page.Link, html []byte) {
	if compress := p.forTable.Compress; compress != nil && html != nil {
		c.Body = compress(html)
	}
	if p.BaseURL == "" {
		return
	}
	respell := func(href *string) {
		if url, _ := p.resolveHref(*c, *href, c.Content.Base, c.Content.Encoding); p.respelled(url) != url {
			*href = p.respelled(url)
		}
	}
	respell(&c.Content.Canonical)
	for i := range links {
		respell(&links[i].Href)
	}
}
