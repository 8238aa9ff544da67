package crawl

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/rondo/rondo/crawl/internal/address"
	"github.com/rondo/rondo/crawl/internal/captured"
	"github.com/rondo/rondo/crawl/internal/fetch"
	"github.com/rondo/rondo/iterate"
)

// allAliases counts the captures that have one.
const allAliases = "aliases"

// keepLatest leaves one capture under each page's name.
func (p *pipeline) keepLatest(all captures) *iterate.Pairs[string, capture] {
	return run(p, iterate.Job[string, capture, string, capture, capture]{
		Name: "latest",
		Map: func(_ string, c capture, out *iterate.Emitter[string, capture]) error {
			switch {
			case c.Verbatim:
				out.Emit(c.URL, c)
			case c.IsTooLarge():
				out.Count(tooLarge, 1)
			default:
				out.Emit(p.pageName(c.URL), c)
			}
			return nil
		},
		Reduce: p.chooseLatest,
	}, all)
}

func (p *pipeline) chooseLatest(name string, all iter.Seq[capture], out *iterate.Output[capture]) error {
	byURL, count := map[string]capture{}, int64(0)
	for c := range all {
		if count++; byURL[c.URL].URL == "" || captured.Compare(c, byURL[c.URL]) > 0 {
			byURL[c.URL] = c
		}
	}
	// That /d/index.html redirects to /d/, or is missing, does not end the page there.
	isTelling := func(c capture) bool {
		return c.Kind == fetch.Page || c.Kind == fetch.Redirect && p.redirectOf(name, c) != ""
	}
	c := slices.MaxFunc(slices.Collect(maps.Values(byURL)), func(a, b capture) int {
		return cmp.Or(captured.CompareBools(isTelling(a), isTelling(b)), captured.Compare(a, b))
	})
	if c.Name, c.Alias = name, p.aliasOf(name, c); c.Alias.To != "" {
		out.Count(allAliases, 1)
	}
	switch c.Kind {
	case fetch.Page:
		out.Count(usedPage, 1)
	case fetch.Redirect:
		out.Count(usedRedirect, 1)
	default:
		out.Count(usedOther, 1)
	}
	out.Count(superseded, count-1)
	out.Emit(c)
	return nil
}

func (p *pipeline) aliasOf(name string, c capture) alias {
	if to := p.redirectOf(name, c); to != "" && !p.IgnoreRedirects {
		return alias{To: to}
	}
	if p.IgnoreCanonicals || c.Kind != fetch.Page && !c.Verbatim {
		return alias{}
	}
	_, to := p.resolveHref(c, c.Content.Canonical, c.Content.Base, c.Content.Encoding)
	if to == "" {
		_, to = p.resolveHref(c, c.Response.Canonical, "", "")
	}
	if to == name {
		return alias{}
	}
	return alias{To: to, Canonical: true}
}

// redirectOf counts a redirect to itself, which is a loop, but not one to another spelling of its name.
func (p *pipeline) redirectOf(name string, c capture) string {
	if c.Kind != fetch.Redirect && !c.Verbatim {
		return ""
	}
	url, to := p.resolveHref(c, c.Response.Location, "", "")
	if to == name && url != c.URL {
		return ""
	}
	return to
}

// resolveHref returns nothing for an href that leads off the web.
func (p *pipeline) resolveHref(c capture, href, base, encoding string) (url, name string) {
	if c.Verbatim || href == "" {
		return href, href
	}
	resolver := p.resolvers.Get().(*address.Resolver)
	defer p.resolvers.Put(resolver)
	resolver.SetPage(c.URL, base, encoding)
	url, _ = resolver.Resolve(href)
	return url, p.pageName(url)
}
