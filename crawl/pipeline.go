package crawl

import (
	"context"
	"sync"

	"github.com/rondo/rondo/crawl/internal/address"
	"github.com/rondo/rondo/crawl/internal/page"
	"github.com/rondo/rondo/internal/codec"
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

	packer             linkPacker
	parsers, resolvers sync.Pool
}

type captures = iterate.Source[string, capture]

func newPipeline(ctx context.Context, o Options) *pipeline {
	p := &pipeline{Options: o, ctx: ctx, counters: map[string]int64{}}
	p.packer.Codec, p.err = codec.For[[]page.Link]()
	p.parsers.New = func() any { return new(page.Parser) }
	p.resolvers.New = func() any { return new(address.Resolver) }
	return p
}

// extract runs the jobs, and closes the largest of what lay between them.
func (p *pipeline) extract(in inputs) (pages captures, links *iterate.Pairs[edge, link], flaws flawFinder) {
	latest := p.keepLatest(iterate.Concat(p.fillRevisits(p.readRecords(in.records(p.BaseURL))), p.readExports(in.exports)))
	p.closeAllBut(latest)

	hosts := p.crawledHosts(latest)
	aliases := p.followAliases(latest, hosts)
	pages = p.renamePages(latest, aliases)
	kept := len(p.results)
	resolved := p.redirectLinks(p.resolveLinks(pages), aliases)
	if p.BaseURL != "" {
		p.warnOfMissingFiles(latest, resolved)
	}
	links = p.mergeLinks(p.markExternal(resolved, hosts))
	if p.err == nil {
		for _, between := range p.results[kept : len(p.results)-1] {
			between.Close()
		}
	}
	p.summary.account(p.counters)
	return pages, links, func(ctx context.Context, sink func(Flaw) error) error {
		return p.findFlaws(ctx, pages, aliases, hosts, sink)
	}
}

type job[InKey, InValue, K, V any] interface {
	Run(context.Context, iterate.Source[InKey, InValue], iterate.Executor) (*iterate.Pairs[K, V], error)
}

// run returns empty pairs after a failure.
func run[InKey, InValue, K, V any](p *pipeline, j job[InKey, InValue, K, V], source iterate.Source[InKey, InValue]) *iterate.Pairs[K, V] {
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
