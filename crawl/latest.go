package crawl

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/rondo/rondo/crawl/internal/address"
	"github.com/rondo/rondo/crawl/internal/fetch"
	"github.com/rondo/rondo/iterate"
)

// allAliases counts the captures that have one.
const allAliases = "aliases"

// maxResolvedBytes stops a page whose long base would be repeated in many short links.
const maxResolvedBytes = 4 * fetch.MaxPageBytes

// keepLatest leaves one capture under each page's name.
func (p *pipeline) keepLatest(all captures) *iterate.Pairs[string, capture] {
	return run(p, iterate.Job[string, capture, string, capture, capture]{
		Name: "latest",
		Map: func(_ string, c capture, out *iterate.Emitter[string, capture]) error {
			switch {
			case c.verbatim:
				out.Emit(c.url, c)
			case c.linkCount*(len(c.url)+len(c.content.Base)) > maxResolvedBytes:
				out.Count(tooLarge, 1)
			default:
				out.Emit(p.pageName(c.url), c)
			}
			return nil
		},
		Reduce: p.chooseLatest,
	}, all)
}

func (p *pipeline) chooseLatest(name string, all iter.Seq[capture], out *iterate.Output[capture]) error {
	byURL, count := map[string]capture{}, int64(0)
	for c := range all {
		if count++; byURL[c.url].url == "" || compareCaptures(c, byURL[c.url]) > 0 {
			byURL[c.url] = c
		}
	}
	// That /d/index.html redirects to /d/, or is missing, does not end the page there.
	isTelling := func(c capture) bool {
		return c.kind == fetch.Page || c.kind == fetch.Redirect && p.redirectOf(name, c) != ""
	}
	c := slices.MaxFunc(slices.Collect(maps.Values(byURL)), func(a, b capture) int {
		return cmp.Or(compareBools(isTelling(a), isTelling(b)), compareCaptures(a, b))
	})
	if c.name, c.alias = name, p.aliasOf(name, c); c.alias.to != "" {
		out.Count(allAliases, 1)
	}
	switch c.kind {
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
		return alias{to: to}
	}
	if p.IgnoreCanonicals || c.kind != fetch.Page && !c.verbatim {
		return alias{}
	}
	_, to := p.resolveHref(c, c.content.Canonical, c.content.Base, c.content.Encoding)
	if to == "" {
		_, to = p.resolveHref(c, c.response.canonical, "", "")
	}
	if to == name {
		return alias{}
	}
	return alias{to, true}
}

// redirectOf counts a redirect to itself, which is a loop, but not one to another spelling of its name.
func (p *pipeline) redirectOf(name string, c capture) string {
	if c.kind != fetch.Redirect && !c.verbatim {
		return ""
	}
	url, to := p.resolveHref(c, c.response.location, "", "")
	if to == name && url != c.url {
		return ""
	}
	return to
}

// resolveHref returns nothing for an href that leads off the web.
func (p *pipeline) resolveHref(c capture, href, base, encoding string) (url, name string) {
	if c.verbatim || href == "" {
		return href, href
	}
	resolver := p.resolvers.Get().(*address.Resolver)
	defer p.resolvers.Put(resolver)
	resolver.SetPage(c.url, base, encoding)
	url, _ = resolver.Resolve(href)
	return url, p.pageName(url)
}
