package crawl

import (
	"cmp"
	"context"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/parallel"
	"github.com/rondo/rondo/internal/tile"
	"github.com/rondo/rondo/iterate"
)

func (o Options) graphRules() graph.Rules {
	return graph.Rules{Undirected: o.Undirected, Reverse: o.Reverse, MergeDuplicates: !o.KeepRepeats, DropSelfLoops: !o.KeepSelfLinks}
}

type linkAdder func(context.Context, *graph.Builder, otherResponses) error

func (o Options) buildGraph(ctx context.Context, pages captures, addLinks linkAdder) (*graph.Graph, error) {
	b := graph.NewBuilder(o.graphRules())
	b.Threads = o.Threads
	ctx, release := b.Limit(ctx, o.Budget, o.Overflow)
	defer release()
	others, err := o.addPages(ctx, b.NewBatch(), pages)
	if err == nil {
		err = addLinks(ctx, b, others)
	}
	if err != nil {
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	g, err := b.Build(ctx)
	if err == nil {
		tile.Of(g).ReadWith = o.flags()
	}
	return g, err
}

func (o Options) fromPairs(links *iterate.Pairs[edge, link]) linkAdder {
	return func(ctx context.Context, b *graph.Builder, others otherResponses) error {
		batches := make([]*graph.Batch, parallel.Threads(o.Threads))
		return parallel.Each(ctx, o.Threads, links.Partitions(), func(worker, partition int) error {
			if batches[worker] == nil {
				batches[worker] = b.NewBatch()
			}
			return links.EachIn(ctx, partition, func(e edge, l link) error {
				if batch := batches[worker]; o.evaporates(l) {
					batch.AddLostWeight([]byte(e.source), 1)
				} else {
					batch.Add([]byte(e.source), []byte(e.target))
					others.reach(batch, e.target)
				}
				return nil
			})
		})
	}
}
