package tile

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/rondo/rondo/internal/parallel"
)

// A Source has the partitions of a set that is opened on demand. Calls for one
// partition take turns.
type Source interface {
	// Fetch makes a partition's arrays readable, and checks them.
	Fetch(partition int) error
	// Adopt follows a partition's first Fetch. It fills the tiles and their Owners.
	Adopt(partition int) error
	// Release undoes a Fetch.
	Release(partition int)
}

// An Outline is what is known of a set without its tiles.
type Outline struct {
	Near, Far   []int // the edges of each partition
	LostWeights bool
}

// mostStreams is how many goroutines fetch at once.
const mostStreams = 8

type demand struct {
	Source
	Outline
	streams int
	parts   []demanded

	keeping sync.Mutex
	owners  atomic.Bool // all are filled
}

type demanded struct {
	sync.Mutex
	users   atomic.Int32
	adopted atomic.Bool
	kept    bool // under keeping
}

// Defer leaves the partitions with a source until they are needed. The budget has
// room for some streams of fetches.
func (s *Set) Defer(source Source, outline Outline, streams int) {
	s.demand = &demand{Source: source, Outline: outline, streams: min(streams, mostStreams), parts: make([]demanded, s.Partitions())}
}

// OnDemand says whether the partitions are with a source.
func (s *Set) OnDemand() bool { return s.demand != nil }

// Enter makes a partition's tiles readable until the matching Exit.
func (s *Set) Enter(p int) error {
	if s.demand == nil {
		return nil
	}
	part := &s.demand.parts[p]
	part.Lock()
	defer part.Unlock()
	if part.users.Load() == 0 {
		if err := s.demand.Fetch(p); err != nil {
			return err
		}
	}
	part.users.Add(1)
	if !part.adopted.Load() {
		if err := s.demand.Adopt(p); err != nil {
			s.exit(p)
			return err
		}
		part.adopted.Store(true)
	}
	return nil
}

// Exit ends an Enter.
func (s *Set) Exit(p int) {
	if s.demand != nil {
		s.demand.parts[p].Lock()
		defer s.demand.parts[p].Unlock()
		s.exit(p)
	}
}

func (s *Set) exit(p int) {
	if s.demand.parts[p].users.Add(-1) == 0 {
		s.Mapped(p).Drop()
		s.demand.Release(p)
	}
}

// Visit is for the use of a partition outside a task.
func (s *Set) Visit(p int, use func(tiles []Tile)) error {
	if err := s.Enter(p); err != nil {
		return err
	}
	defer s.Exit(p)
	defer s.Leave(p)
	use(s.Partition(p))
	return nil
}

// Keep fetches a range of the partitions of a set on demand. They stay, from job
// to job, until it is given a range without them.
func (s *Set) Keep(ctx context.Context, first, end int) error {
	s.demand.keeping.Lock()
	defer s.demand.keeping.Unlock()
	parts := s.demand.parts
	for p := range parts {
		if parts[p].kept && (p < first || p >= end) {
			parts[p].kept = false
			s.Exit(p)
		}
	}
	return s.stream(ctx, first, end, func(p int) (err error) {
		if !parts[p].kept {
			err = s.Enter(p)
			parts[p].kept = err == nil
			s.Leave(p)
		}
		return err
	})
}

// stream gives each goroutine partitions that follow one another, since those are fetched together.
func (s *Set) stream(ctx context.Context, first, end int, do func(p int) error) error {
	return parallel.Each(ctx, s.demand.streams, s.demand.streams, func(_, share int) error {
		from, to := parallel.Share(end-first, s.demand.streams, share)
		return parallel.Each(ctx, 1, to-from, func(_, i int) error { return do(first + from + i) })
	})
}

// fillOwners fetches each partition that never was, since a link may come from any slot.
func (s *Set) fillOwners(ctx context.Context) error {
	if s.demand == nil || s.Owners == nil || s.demand.owners.Load() {
		return nil
	}
	err := s.stream(ctx, 0, s.Partitions(), func(p int) error {
		if s.demand.parts[p].adopted.Load() {
			return nil
		}
		return s.Visit(p, func([]Tile) {})
	})
	s.demand.owners.Store(err == nil)
	return err
}
