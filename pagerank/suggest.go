package pagerank

import (
	"context"
	"fmt"
	"math"

	"github.com/rondo/rondo/graph"
)

// Suggestions are the new links that would raise one node's rank most.
type Suggestions struct {
	// Links have the gain as their Rank: the largest first.
	Links []Share
	// Bound is the tolerance, or what could be had. No gain is off by more, and no link that comes
	// later or not at all gains more by that much. Gains within half of it are ties, in name order.
	Bound float64
	// Solves counts the nodes that took a solve of their own.
	Solves int
}

// Suggest finds the n best links to add to the node with a name. Each is taken by itself, weighs 1,
// and dilutes its source's other links; in an undirected graph it goes both ways. A source is any other
// node that does not link there yet, and in a crawl it is a crawled page.
//
// If the bound is above the tolerance, it returns what it has, and an error that wraps [ErrNotConverged].
func (r *Ranks) Suggest(ctx context.Context, name string, n int) (Suggestions, error) {
	s, err := r.newSearch(ctx, name)
	if err != nil {
		return Suggestions{}, err
	}
	return s.best(ctx, n)
}

// A search keeps an upper bound on each source's gain, and works only on the one that stands in its way.
type search struct {
	walker
	Suggestions
	uppers maxTree
	// walks has the links that each source's last walk could follow, and settled has the gains that are known.
	walks   map[int]int
	settled map[int]float64
	// longestWalk costs a fraction of a solve, and spent counts in its units.
	longestWalk, spent int
}

// walksInGroup is how many of the longest take the time of a full group of solves.
const walksInGroup = 64

func (r *Ranks) newSearch(ctx context.Context, name string) (*search, error) {
	g := r.model.graph
	node, err := g.Lookup(name)
	if err != nil {
		return nil, err
	} else if r.model.exactRounds {
		return nil, fmt.Errorf("%w: gains are those of the true ranks, and so do not go with an exact number of rounds", ErrOption)
	}
	linked, err := g.In(ctx, node)
	if err != nil {
		return nil, err
	}
	// How far an error moves a gain shows only afterwards, and is seldom more than this allows for.
	needed := r.model.tolerance * (1 - r.model.damping) / 64
	s, err := r.searchWithin(ctx, node, linked, needed)
	if err == nil && s.Bound > s.tolerance {
		s, err = r.searchWithin(ctx, node, linked, needed*s.tolerance/s.Bound/4)
	}
	return s, err
}

func (r *Ranks) searchWithin(ctx context.Context, node int, linked []graph.Edge, needed float64) (*search, error) {
	g := r.model.graph
	s := &search{walks: map[int]int{}, settled: map[int]float64{}, longestWalk: max(1<<15, int(g.Edges()/8))}
	t, err := newTarget(ctx, r, node, needed)
	if err == nil {
		s.walker, err = newWalker(ctx, t)
	}
	if err != nil {
		return nil, err
	}
	s.Bound = s.tolerance
	isSource, bothWays := s.isSource(linked), g.Rules().Undirected
	s.uppers = newMaxTree(g.Nodes(), func(j int) float64 {
		if !isSource(j) {
			return math.Inf(-1)
		}
		returns := s.roughReturns(j)
		gain := s.gainAt(j, returns.low)
		if s.Bound = max(s.Bound, 8*gain.width()); bothWays { // no work on the source would narrow that width
			gain = s.gain(j, returns)
		}
		return gain.high
	})
	return s, nil
}

// closeEnough is the width at which a gain is settled.
func (s *search) closeEnough() float64 { return s.Bound / 4 }

func (s *search) best(ctx context.Context, n int) (Suggestions, error) {
	for len(s.Links) < n && !s.uppers.isEmpty() {
		source := s.uppers.first(s.uppers.largest())
		if s.isSettled(source) { // then any that ties with it may come first
			source = s.uppers.first(s.uppers.largest() - 3*s.closeEnough())
		}
		var err error
		switch {
		case s.isSettled(source):
			s.Links = append(s.Links, Share{source, s.settled[source]})
			s.uppers.remove(source)
		case s.wantsHubs():
			err = s.addHubs(ctx)
		case s.walks[source] < s.longestWalk:
			s.walk(source)
		default:
			err = s.solveFor(ctx, s.withRivals(source, n-len(s.Links)))
		}
		if err == nil {
			err = ctx.Err()
		}
		if err != nil {
			return Suggestions{}, err
		}
	}
	if s.Bound > s.tolerance {
		return s.Suggestions, fmt.Errorf("%w: the gains are proven only to %.3g, which is above the tolerance %g", ErrNotConverged, s.Bound, s.tolerance)
	}
	return s.Suggestions, nil
}

func (s *search) isSettled(source int) bool {
	_, settled := s.settled[source]
	return settled
}

// walk goes further each time.
func (s *search) walk(source int) {
	const shortest, growth = 256, 8
	s.walks[source] = min(max(shortest, s.walks[source]*growth), s.longestWalk)
	isClose := func(returns interval) bool { return s.gain(source, returns).width() <= s.closeEnough() }
	returns := s.returns(source, s.walks[source], isClose)
	s.spent += s.work
	if gain := s.gain(source, returns); isClose(returns) {
		s.settle(source, gain)
	} else {
		s.uppers.set(source, min(gain.high, s.uppers.key(source)))
	}
}

// settle leaves the widest upper bound that it may, so that sources with the same gain need no work to stay below it.
func (s *search) settle(source int, gain interval) {
	s.Bound, s.settled[source] = max(s.Bound, 4*gain.width()), gain.middle()
	s.uppers.set(source, gain.middle()+s.closeEnough()/2)
}
