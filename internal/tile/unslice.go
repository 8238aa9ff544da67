package tile

import (
	"context"
	"slices"

	"github.com/rondo/rondo/internal/kernel"
)

// Unslice sets p to the lists of t, reusing the room that p has.
func (s *Set) Unslice(t *Tile, p *Plain) {
	lists := 2 * t.Len()
	// Each list's start is kept one place on, where it moves to the list's end
	// as the list is filled, and so becomes the start of the next.
	starts := slices.Grow(p.Starts[:0], lists+3)[:lists+3]
	clear(starts)
	t.Near.addLengths(starts[2:])
	t.Far.addLengths(starts[3:])
	for list := range lists {
		starts[list+2] += starts[list+1]
	}
	p.Sources = slices.Grow(p.Sources[:0], t.Edges())[:t.Edges()]
	if t.Near.Weights == nil && t.Far.Weights == nil {
		p.Weights = nil
	} else {
		p.Weights = slices.Grow(p.Weights[:0], t.Edges())[:t.Edges()]
	}
	unslice(&t.Near, p, starts[1:], uint32(s.Base(t.First)))
	unslice(&t.Far, p, starts[2:], 0)
	p.Starts = starts[:lists+1]
	if s.Owners == nil {
		return
	}
	// In a loop of their own, many of these can miss the cache at once.
	inside := uint32(1)<<s.Shift - 1
	for entry, slot := range p.Sources {
		p.Sources[entry] = slot&^inside | uint32(s.Owners[slot])
	}
}

func (l *Lists[I]) addLengths(lengths []int) {
	for c := range l.classes() {
		for _, target := range l.Targets[c.piece:][:c.count] {
			lengths[2*int(target)] += c.length
		}
	}
}

func unslice[I kernel.Index](l *Lists[I], p *Plain, next []int, base uint32) {
	for c := range l.classes() {
		for i, target := range l.Targets[c.piece:][:c.count] {
			entry, stride := c.locate(i)
			place := &next[2*int(target)]
			for range c.length {
				p.Sources[*place] = base + uint32(l.Sources[entry])
				if p.Weights != nil {
					p.Weights[*place] = l.Weights[entry]
				}
				*place++
				entry += stride
			}
		}
	}
}

// Unsliced holds the plain lists of a partition's tiles.
type Unsliced struct {
	first, end int
	tiles      [Colours]Plain
}

// Load replaces the lists, and reuses their room.
func (u *Unsliced) Load(ctx context.Context, s *Set, partition int) error {
	if err := s.fillOwners(ctx); err != nil {
		return err
	}
	return s.Visit(partition, func(tiles []Tile) { u.fill(s, partition, tiles) })
}

func (u *Unsliced) fill(s *Set, partition int, tiles []Tile) {
	u.first, u.end = s.Span(partition)
	for colour := range u.tiles {
		s.Unslice(&tiles[colour], &u.tiles[colour])
	}
}

// list returns where the in-links of a node lie: the near ones, and then the far.
func (u *Unsliced) list(node int) (p *Plain, from, to int) {
	p = &u.tiles[node%Colours]
	starts := p.Starts[(node-u.first)/Colours*2:]
	return p, starts[0], starts[2]
}

// Runs returns where the in-links of a node lie, in ascending order.
func (u *Unsliced) Runs(node int) (p *Plain, runs [3][2]int) {
	p = &u.tiles[node%Colours]
	starts := p.Starts[(node-u.first)/Colours*2:]
	near, far, end := starts[0], starts[1], starts[2]
	below, _ := slices.BinarySearch(p.Sources[far:end], uint32(u.first))
	return p, [...][2]int{{far, far + below}, {near, far}, {far + below, end}}
}
