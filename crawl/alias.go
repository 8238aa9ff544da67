package crawl

import (
	"github.com/rondo/rondo/crawl/internal/fetch"
	"github.com/rondo/rondo/iterate"
)

// aliasEnds has, for each URL that stands for another, where its chain ends.
type aliasEnds struct {
	table iterate.Source[string, string] // nil if there are none
	// redirects is the part of it whose first step is one.
	redirects iterate.Source[string, string]
	keys      keyFilter
	count     int64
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
	aliased := p.dropExternalCanonicals(only(latest, func(c capture) bool { return c.Alias.To != "" }), hosts)
	if p.err != nil {
		return aliasEnds{}
	}
	first := iterate.Transform(aliased, func(_ string, c capture, put func(string, chain) error) error {
		if c.Alias.To == "" {
			return nil
		}
		return put(c.Name, chain{alias: c.Alias, next: c.Alias.To})
	})
	result, err := chainLoop().Run(p.ctx, first, nil, p.Executor)
	chains := keep(p, result.Pairs, err)
	tableOf := func(withCanonicals bool) iterate.Source[string, string] {
		return iterate.Transform(chains, func(name string, c chain, put func(string, string) error) error {
			if c.next == "" || c.alias.Canonical && !withCanonicals {
				return nil
			}
			return put(name, c.next)
		})
	}
	ends := aliasEnds{tableOf(true), tableOf(false), newKeyFilter(count), count}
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
		case c.next != "" && c.alias.Canonical:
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
		if c.Kind == fetch.Page && c.Alias.To != "" {
			return c.Name
		}
		return ""
	}
	return lookUp(p, "canonicals", latest, key, ends.table, func(c *capture, end string) {
		if end != "" {
			c.Name = end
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
