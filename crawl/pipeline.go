package crawl

import (
	"context"
	"sync"

	"github.com/rondo/rondo/crawl/internal/address"
	"github.com/rondo/rondo/crawl/internal/captured"
	"github.com/rondo/rondo/crawl/internal/page"
	"github.com/rondo/rondo/iterate"
)

// A pipeline runs a crawl's jobs. After one has failed, the others do nothing
// and have empty results, so that the error is checked once.
type pipeline struct {
	Options
	ctx context.Context
	err error

	counters map[string]int64
	summary  Summary
	results  []interface{ Close() }

	parsers, resolvers sync.Pool
	// forTable is nil unless the captures are to be kept in one.
	forTable *captured.Wishes
}

type (
	capture  = captured.Capture
	captures = iterate.Source[string, capture]
	response = captured.Response
	alias    = captured.Alias
)

func newPipeline(ctx context.Context, o Options) *pipeline {
	p := &pipeline{Options: o, ctx: ctx, counters: map[string]int64{}}
	p.parsers.New = func() any { return new(page.Parser) }
	p.resolvers.New = func() any { return new(address.Resolver) }
	return p
}

// A web is the pages of a crawl, and the tables that their links are looked up in.
type web struct {
	// latest has the captures before any has moved to its canonical.
	latest, pages captures
	aliases       aliasEnds
	hosts         iterate.Source[string, string]
}

func (p *pipeline) findPages(all captures) (w web) {
	latest := p.keepLatest(all)
	p.closeAllBut(latest)
	w.latest, w.hosts = latest, p.crawledHosts(latest)
	w.aliases = p.followAliases(latest, w.hosts)
	w.pages = p.renamePages(latest, w.aliases)
	return w
}

// findLinks closes what lay between its jobs.
func (p *pipeline) findLinks(w web) *iterate.Pairs[edge, link] {
	kept := len(p.results)
	resolved := p.redirectLinks(p.resolveLinks(w.pages), w.aliases)
	if p.BaseURL != "" {
		p.warnOfMissingFiles(w.latest, resolved)
	}
	links := p.mergeLinks(p.markExternal(resolved, w.hosts))
	if p.err == nil {
		for _, between := range p.results[kept : len(p.results)-1] {
			between.Close()
		}
	}
	return links
}

// run returns empty pairs after a failure.
func run[InKey, InValue, K, V any](p *pipeline, j captured.Job[InKey, InValue, K, V], source iterate.Source[InKey, InValue]) *iterate.Pairs[K, V] {
	if p.err != nil {
		return new(iterate.Pairs[K, V])
	}
	pairs, err := j.Run(p.ctx, source, p.Executor)
	return keep(p, pairs, err)
}

func keep[K, V any](p *pipeline, pairs *iterate.Pairs[K, V], err error) *iterate.Pairs[K, V] {
	if p.err = err; err != nil {
		return new(iterate.Pairs[K, V])
	}
	p.results = append(p.results, pairs)
	for name, n := range pairs.Counters {
		p.counters[name] += n
	}
	return pairs
}

func (p *pipeline) closeAllBut(kept any) {
	for _, result := range p.results {
		if result != kept {
			result.Close()
		}
	}
}

// countDamaged is for the jobs that read the inputs.
func (p *pipeline) countDamaged(counters map[string]int64) {
	p.counters[allRecords] += counters["skipped_records"]
	p.counters[damaged] += counters["skipped_records"]
}

func only[V any](source iterate.Source[string, V], wanted func(V) bool) iterate.Source[string, V] {
	return iterate.Transform(source, func(key string, value V, put func(string, V) error) error {
		if !wanted(value) {
			return nil
		}
		return put(key, value)
	})
}
