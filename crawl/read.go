package crawl

import (
	"net/http"
	"slices"

	"github.com/rondo/rondo/crawl/internal/address"
	"github.com/rondo/rondo/crawl/internal/fetch"
	"github.com/rondo/rondo/crawl/internal/page"
	"github.com/rondo/rondo/iterate"
)

// revisitsLeft counts those that a job leaves without their content.
const revisitsLeft = "revisits"

// readRecords parses each page. It is the only job that sees any HTML.
func (p *pipeline) readRecords(records fetch.Source) *iterate.Pairs[string, capture] {
	read := run(p, iterate.Mapper[string, fetch.Record, string, capture]{
		Name: "read",
		Map: func(url string, r fetch.Record, out *iterate.Emitter[string, capture]) error {
			out.Count(allRecords, 1)
			c, leftOut := p.captureOf(url, r)
			if leftOut != "" {
				out.Count(leftOut, 1)
				return nil
			}
			if c.Date == 0 && p.forTable != nil {
				out.Count(undated, 1)
			}
			if out.Emit(c.URL, c); c.IsRevisit() {
				out.Count(revisitsLeft, 1)
			}
			return nil
		},
	}, records)
	p.countDamaged(read.Counters)
	return read
}

func (p *pipeline) captureOf(url string, r fetch.Record) (c capture, leftOut string) {
	switch r.Kind {
	case fetch.Bookkeeping:
		return c, notACapture
	case fetch.Resource:
		return c, resource
	case fetch.TooLarge:
		return c, tooLarge
	}
	url, err := address.Parse(url)
	if err != nil {
		return c, badURL
	}
	c = capture{URL: url, Kind: r.Kind, Date: r.Date, Digest: r.Digest, Response: responseOf(r)}
	c.Original.URL, _ = address.Parse(r.OriginalURL) // without one, it is the revisit's own
	c.Original.Date, c.Original.NotModified = r.OriginalDate, r.NotModified
	if r.Status == http.StatusNotModified { // some crawlers store it as a response
		c.Kind, c.Original.NotModified = fetch.Revisit, true
	}
	if r.Kind != fetch.Page {
		return c, ""
	}

	if r.Content != nil {
		c.Content, c.SecondHand = *r.Content, true
	} else {
		parser := p.parsers.Get().(*page.Parser)
		defer p.parsers.Put(parser)
		c.Content = parser.Parse(r.HTML, r.ContentType)
	}
	links := c.Content.Links
	if len(links) >= page.MaxLinks {
		return c, tooLarge
	}
	c.Content.Links = nil
	if p.forTable != nil {
		p.prepareForTable(&c, links, r.HTML)
	}
	if c.Pack(slices.Values(links)); c.IsTooLarge() {
		return c, tooLarge
	}
	return c, ""
}
