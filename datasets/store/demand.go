package store

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/rondo/rondo/internal/parallel"
	"github.com/rondo/rondo/internal/tile"
)

// A source fetches the partitions of a store that is opened on demand.
type source struct {
	*opener
	set     *tile.Set
	parts   []*file
	footers []func() error // each checks that of a part, once
	outline tile.Outline

	mu sync.Mutex
	// lingering has the last chunks of what was released, where the next partition starts.
	lingering []func()
}

// deferParts reads only the message of each batch. Its checksum is that of a whole
// chunk, so until that is fetched, only the manifest's count of edges vouches for it.
func (o *opener) deferParts(ctx context.Context, set *tile.Set, parts []*file) error {
	s := &source{opener: o, set: set, parts: parts}
	s.outline = tile.Outline{Near: make([]int, set.Partitions()), Far: make([]int, set.Partitions()), LostWeights: o.LostWeights}
	for _, f := range parts {
		s.footers = append(s.footers, sync.OnceValue(func() error { return s.checkFooter(f) }))
	}
	set.Defer(s, s.outline, o.streams)
	const requests = 32
	return parallel.Each(ctx, requests, set.Partitions(), func(_, p int) error {
		f, b := s.locate(p)
		message, err := f.peek(b.start, min(b.body, b.start+peekBytes))
		if err != nil {
			return err
		}
		s.outline.Near[p], s.outline.Far[p], err = o.edgesIn(message)
		return f.damage(err)
	})
}

func (s *source) locate(p int) (*file, batch) {
	f := s.parts[p/partitionsInFile]
	return f, f.batches[p%partitionsInFile]
}

// checkFooter makes sure of where the batches lie.
func (s *source) checkFooter(f *file) error {
	from := f.batches[len(f.batches)-1].end
	if err := f.hold(from, len(f.content)); err != nil {
		return err
	}
	defer s.release(f, from, len(f.content))
	if batches, _ := batchesOf(f.content[from:], from); !slices.Equal(batches, f.batches) {
		return f.damage(errNotArrow)
	}
	return nil
}

func (s *source) Fetch(p int) error {
	if err := s.footers[p/partitionsInFile](); err != nil {
		return err
	}
	f, b := s.locate(p)
	return f.hold(b.start, b.end)
}

func (s *source) Adopt(p int) error {
	f, b := s.locate(p)
	if err := s.adopt(s.set, p, f, b); err != nil {
		return f.damage(err)
	}
	if near, far := tile.EdgesOf(s.set.Partition(p)); near != s.outline.Near[p] || far != s.outline.Far[p] {
		return f.damage(fmt.Errorf("partition %d miscounts its edges", p))
	}
	return nil
}

func (s *source) Release(p int) {
	f, b := s.locate(p)
	s.release(f, b.start, b.end)
}

func (s *source) release(f *file, from, to int) {
	const mostLingering = 16
	last := (to - 1) / chunkBytes * chunkBytes
	f.release(from, last)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.lingering = append(s.lingering, func() { f.release(last, to) }); len(s.lingering) > mostLingering {
		s.lingering[0]()
		s.lingering = s.lingering[1:]
	}
}
