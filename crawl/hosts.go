package crawl

import (
	"cmp"

	"github.com/rondo/rondo/crawl/internal/fetch"
	"github.com/rondo/rondo/iterate"
)

// crawledHosts is a table for lookUp, and nil unless only internal links are wanted.
func (p *pipeline) crawledHosts(latest captures) iterate.Source[string, string] {
	if !p.Internal {
		return nil
	}
	return iterate.Transform(latest, func(_ string, c capture, put func(string, string) error) error {
		if c.Kind != fetch.Page {
			return nil
		}
		return put(p.hostOf(c.URL), "crawled")
	})
}

// otherHost is a key for crawledHosts, or "" if a page's own host needs no looking up.
func (p *pipeline) otherHost(page, target string) string {
	const noHost = "/"
	if host := p.hostOf(target); host != p.hostOf(page) {
		return cmp.Or(host, noHost)
	}
	return ""
}

func (p *pipeline) markExternal(links iterate.Source[string, link], hosts iterate.Source[string, string]) iterate.Source[string, link] {
	key := func(l link) string { return p.otherHost(l.home, l.target) }
	return lookUp(p, "hosts", links, key, hosts, func(l *link, answer string) { l.external = answer == "" })
}

// dropExternalCanonicals keeps a page, and the links to it, inside the crawl.
func (p *pipeline) dropExternalCanonicals(aliased captures, hosts iterate.Source[string, string]) captures {
	key := func(c capture) string {
		if !c.Alias.Canonical {
			return ""
		}
		return p.otherHost(c.URL, c.Alias.To)
	}
	return lookUp(p, "hosts", aliased, key, hosts, func(c *capture, answer string) {
		if answer == "" {
			c.Alias = alias{}
		}
	})
}
