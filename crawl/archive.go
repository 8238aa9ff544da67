package crawl

import (
	"cmp"
	"context"

	"github.com/rondo/rondo/crawl/internal/captured"
	"github.com/rondo/rondo/crawl/internal/fetch"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/parallel"
	"github.com/rondo/rondo/internal/seam"
	"github.com/rondo/rondo/iterate"
)

type (
	hidden    = seam.Hidden[forTables]
	forTables struct{}
)

// ExtractArchive is [Extract] for a table.
func (forTables) ExtractArchive(ctx context.Context, archive captured.Archive, o Options) (*Links, error) {
	if o.Format+o.BaseURL+o.Vertices+o.Delimiter+o.Encoding != "" {
		return nil, badOption("--format, --base-url, --names, --delimiter and --encoding are for the files of a crawl, and not for a table")
	}
	o, err := o.settled()
	if err != nil {
		return nil, err
	}
	o.archive = archive
	p := newPipeline(ctx, o)
	w := p.findPages(archive)
	p.counters[allRecords] = p.counters[usedPage] + p.counters[usedRedirect] + p.counters[usedOther] + p.counters[superseded]
	withLinks := func(ctx context.Context, use func(*iterate.Pairs[edge, link]) error) error {
		sorting := newPipeline(ctx, o)
		defer sorting.closeAllBut(nil)
		if links := sorting.findLinks(w); sorting.err == nil {
			return use(links)
		}
		return sorting.err
	}
	each := func(ctx context.Context, sink func(Link) error) error {
		return withLinks(ctx, func(links *iterate.Pairs[edge, link]) error { return o.eachLink(ctx, links, sink) })
	}
	return p.finish(w, each, func(ctx context.Context) (g *graph.Graph, err error) {
		const aliasBytes = 256
		if o.NoFollow != Evaporate && (o.Budget.Memory == 0 || w.aliases.count*aliasBytes < o.Budget.Memory/8) {
			return o.buildGraph(ctx, w.pages, p.fromArchive(w))
		}
		err = withLinks(ctx, func(links *iterate.Pairs[edge, link]) error {
			g, err = o.buildGraph(ctx, w.pages, o.fromPairs(links))
			return err
		})
		return g, err
	})
}

// fromArchive sorts no links: they are at hand in this process, and the builder merges repeats by itself.
func (p *pipeline) fromArchive(w web) linkAdder {
	return func(ctx context.Context, b *graph.Builder, others otherResponses) error {
		ends, err := p.asMap(ctx, w.aliases.table)
		if err != nil {
			return err
		}
		hosts, err := p.asMap(ctx, w.hosts)
		if err != nil {
			return err
		}
		batches := make(chan *graph.Batch, parallel.Threads(p.Threads))
		for range cap(batches) {
			batches <- b.NewBatch()
		}
		done, err := iterate.Mapper[string, capture, bool, bool]{Name: "links", Map: func(_ string, c capture, _ *iterate.Emitter[bool, bool]) error {
			source := []byte(p.nodeName(c.Name))
			if c.Kind != fetch.Page || len(source) == 0 {
				return nil
			}
			batch := <-batches
			defer func() { batches <- batch }()
			var room []byte
			return p.linksOf(c, func(string) {}, func(l link) {
				l.target = cmp.Or(ends[l.target], l.target)
				if p.Internal && p.otherHost(l.home, l.target) != "" && hosts[p.otherHost(l.home, l.target)] == "" {
					return
				}
				if target := p.nodeName(l.target); target != "" { // the builder drops self-links
					room = append(room[:0], target...)
					batch.Add(source, room)
					others.reach(batch, target)
				}
			})
		}}.Run(ctx, w.pages, p.Executor)
		if err == nil {
			done.Close()
		}
		return err
	}
}

func (o Options) asMap(ctx context.Context, table iterate.Source[string, string]) (map[string]string, error) {
	all := map[string]string{}
	if table == nil {
		return all, nil
	}
	pairs, err := iterate.Mapper[string, string, string, string]{Name: "aliases", Map: func(key, answer string, out *iterate.Emitter[string, string]) error {
		out.Emit(key, answer)
		return nil
	}}.Run(ctx, table, o.Executor)
	if err != nil {
		return nil, err
	}
	defer pairs.Close()
	return all, pairs.Each(ctx, func(key, answer string) error {
		all[key] = answer
		return nil
	})
}
