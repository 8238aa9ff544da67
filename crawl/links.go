package crawl

import (
	"context"
	"log/slog"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/iterate"
)

// Open reads a crawl as a graph. Warnings go to the default [slog] logger.
func Open(ctx context.Context, path string, o Options) (*graph.Graph, error) {
	links, err := Extract(ctx, []string{path}, o)
	if err != nil {
		return nil, err
	}
	defer links.Close()
	for _, warning := range links.Summary.Warnings {
		slog.WarnContext(ctx, warning)
	}
	return links.Graph(ctx)
}

// Links are those of a crawl, once its rules have been applied. They need not fit in memory.
type Links struct {
	Summary Summary

	each      func(context.Context, func(Link) error) error
	graph     func(context.Context) (*graph.Graph, error)
	close     func()
	findFlaws func(context.Context, func(Flaw) error) error
}

// A Link joins two nodes. Of repeats that were merged, it is the first that is
// followed and has an anchor.
type Link struct {
	Source, Target string
	// Anchor is its text, or that of its image, on one line.
	Anchor string
	// NoFollow can be true only under [Follow].
	NoFollow bool
}

// Extract reads several inputs as one crawl. The result must be closed.
func Extract(ctx context.Context, paths []string, o Options) (*Links, error) {
	o, in, err := settleInputs(ctx, paths, o)
	if err != nil {
		return nil, err
	}
	if len(in.vertices) > 0 {
		return readHostGraph(ctx, in, o)
	}

	p := newPipeline(ctx, o)
	p.summary.Files = in.files
	w := p.findPages(iterate.Concat(p.fillRevisits(p.readRecords(in.records(p.BaseURL))), p.readExports(in.exports)))
	links := p.findLinks(w)
	return p.finish(w,
		func(ctx context.Context, sink func(Link) error) error { return o.eachLink(ctx, links, sink) },
		func(ctx context.Context) (*graph.Graph, error) { return o.buildGraph(ctx, w.pages, o.fromPairs(links)) })
}

func (p *pipeline) finish(w web, each func(context.Context, func(Link) error) error, build func(context.Context) (*graph.Graph, error)) (*Links, error) {
	closeAll := func() {
		if p.closeAllBut(nil); p.archive != nil {
			p.archive.Close()
		}
	}
	if p.err != nil {
		closeAll()
		return nil, p.err
	}
	p.summary.account(p.counters)
	flaws := func(ctx context.Context, sink func(Flaw) error) error { return p.findFlaws(ctx, w, sink) }
	return &Links{Summary: p.summary, each: each, graph: build, close: closeAll, findFlaws: flaws}, nil
}

func (o Options) eachLink(ctx context.Context, links *iterate.Pairs[edge, link], sink func(Link) error) error {
	return links.Each(ctx, func(e edge, l link) error {
		if o.evaporates(l) {
			return nil
		}
		return sink(Link{e.source, e.target, l.anchor, l.noFollow})
	})
}

// Each gives a sink the links that would be ranked, in byte order of source and
// then target; or, for a host graph, of target and then source.
func (l *Links) Each(ctx context.Context, sink func(Link) error) error { return l.each(ctx, sink) }

// Graph builds the graph. Its nodes are the crawled pages and the targets of the
// links. They have the text column "title", and the integer columns "status",
// "fetched" (1 if there was a response) and "crawled" (1 if that was a page).
func (l *Links) Graph(ctx context.Context) (*graph.Graph, error) { return l.graph(ctx) }

// Close frees the memory and the temporary files.
func (l *Links) Close() { l.close() }
