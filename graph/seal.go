package graph

import (
	"context"

	"github.com/rondo/rondo/internal/segment"
)

// seal moves all that the batches have flushed to a temporary file. Nothing is
// added meanwhile. After a failure it only forgets, so that memory stays bounded.
func (b *Builder) seal(ctx context.Context) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	defer b.forget()
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	numbers, err := b.number(ctx, b.Threads)
	if err != nil {
		return err
	}
	return b.writeSegment(ctx, b.takeRuns(), numbers)
}

func (b *Builder) writeSegment(ctx context.Context, runs []run, numbers *numbering) error {
	if numbers.names.Count == 0 {
		return nil
	}
	s, err := b.pile.Add(&numbers.names)
	if err != nil {
		return err
	}
	restoreOrder(runs, numbers)
	for _, r := range runs {
		if err := ctx.Err(); err != nil {
			return err
		}
		numbers.apply(r.space, r.Edges)
		s.AddEdges(r.Page, r.mirrored)
		r.slab.release()
	}
	write := func(topic segment.Topic, n *notes) {
		for i, key := range n.keys {
			s.AddNote(topic, numbers.nodeOf[texts][key], n.values.at(i))
		}
	}
	for _, batch := range b.batches {
		for i := 0; i < batch.labels.len() && ctx.Err() == nil; i += 2 {
			node, _ := numbers.names.Find(batch.labels.at(i))
			s.AddNote(segment.Topic{Kind: segment.Label}, uint32(node), batch.labels.at(i+1))
		}
		write(segment.Topic{Kind: segment.LostWeight}, &batch.losses)
		for column, cells := range batch.columns {
			write(column, cells)
		}
	}
	if err := s.Flush(); err != nil {
		return err
	}
	return ctx.Err()
}

// forget leaves the batches only what is waiting.
func (b *Builder) forget() {
	freed := b.held.edges.Load() + b.bytesBesideEdges(smallIDs)
	for _, t := range b.batches {
		t.cutter.close()
		t.runs, t.seen, t.labels, t.lookup, t.cutter = nil, nil, nameList{}, lookup{}, cutter{}
		t.counted = false
		t.losses.forget()
		for _, cells := range t.columns {
			cells.forget()
		}
	}
	b.ids.init()
	b.texts.init()
	b.slabs, b.held = slabPool{thrifty: b.slabs.thrifty}, holdings{}
	segment.Release(freed)
}
