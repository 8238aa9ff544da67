package crawl

import (
	"github.com/rondo/rondo/crawl/internal/fetch"
	"github.com/rondo/rondo/iterate"
)

// An alias says that a URL stands for another.
type alias struct {
	to        string
	canonical bool // or else a redirect
}

// aliasEnds has, for each URL that stands for another, where its chain ends.
type aliasEnds struct {
	table iterate.Source[string, string] // nil if there are none
	// redirects is the part of it whose first step is one.
	redirects iterate.Source[string, string]
	keys      keyFilter
}

func (ends aliasEnds) keyOf(l link) string {
	if ends.keys.mayHave(l.target) {
		return l.target
	}
	return ""
}

func (p *pipeline) followAliases(latest *iterate.Pairs[string, capture], hosts iterate.Source[string, string]) aliasEnds {
	count := latest.Counters[allAliases]
	if count == 0 {
		return aliasEnds{}
	}
	aliased := p.dropExternalCanonicals(only(latest, func(c capture) bool { return c.alias.to != "" }), hosts)
	if p.err != nil {
		return aliasEnds{}
	}
	first := iterate.Transform(aliased, func(_ string, c capture, put func(string, chain) error) error {
		if c.alias.to == "" {
			return nil
		}
		return put(c.name, chain{alias: c.alias, next: c.alias.to})
	})
	result, err := chainLoop().Run(p.ctx, first, nil, p.Executor)
	chains := keep(p, result.Pairs, err)
	tableOf := func(withCanonicals bool) iterate.Source[string, string] {
		return iterate.Transform(chains, func(name string, c chain, put func(string, string) error) error {
			if c.next == "" || c.alias.canonical && !withCanonicals {
				return nil
			}
			return put(name, c.next)
		})
	}
	ends := aliasEnds{tableOf(true), tableOf(false), newKeyFilter(count)}
	if p.err == nil {
		p.err = p.surveyChains(chains, ends.keys)
	}
	return ends
}

// surveyChains fills the filter, and the summary.
func (p *pipeline) surveyChains(chains *iterate.Pairs[string, chain], keys keyFilter) error {
	var loops sample
	err := chains.Each(p.ctx, func(name string, c chain) error {
		switch {
		case c.cut:
			loops.add(name)
		case c.next != "" && c.alias.canonical:
			p.summary.Canonicals++
		case c.next != "":
			p.summary.Redirects++
		}
		if c.next != "" {
			keys.add(name)
		}
		return nil
	})
	p.summary.Loops = loops.count
	p.warnOf("URLs whose redirects or canonicals run in a loop, and which stay as they are", loops)
	return err
}

// renamePages moves each page, with its links, to the end of its chain.
func (p *pipeline) renamePages(latest captures, ends aliasEnds) captures {
	key := func(c capture) string {
		if c.kind == fetch.Page && c.alias.to != "" {
			return c.name
		}
		return ""
	}
	return lookUp(p, "canonicals", latest, key, ends.table, func(c *capture, end string) {
		if end != "" {
			c.name = end
		}
	})
}

func (p *pipeline) redirectLinks(links iterate.Source[string, link], ends aliasEnds) iterate.Source[string, link] {
	return lookUp(p, "redirects", links, ends.keyOf, ends.table, func(l *link, end string) {
		if end != "" {
			l.target = end
		}
	})
}
