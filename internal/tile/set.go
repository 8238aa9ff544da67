package tile

import (
	"fmt"
	"slices"

	"github.com/rondo/rondo/internal/names"
	"github.com/rondo/rondo/internal/paged"
)

// A Set is all of a graph.
type Set struct {
	Shape
	Names    names.Table
	Columns  []Column // in the order of their names
	Weighted bool
	Rules    Rules
	// ReadWith has the flags that its files were read with, for a store to keep.
	ReadWith map[string]string
	// Labelled counts the nodes that were given labels, for a warning. A store does not keep it.
	Labelled int

	// Tiles are for those who fill them. All others use Partition.
	Tiles []Tile
	// Owners, unless nil, has each slot's node, counted from its partition's first.
	Owners []uint16

	// Budget is what the graph was opened or built within.
	Budget paged.Budget
	// Spans is nil for a graph on the heap. Otherwise it has each partition's arrays.
	Spans []paged.Span

	original *Set // keeps the arrays of a Copy mapped
	derived  derived
	demand   *demand // nil if all partitions can be read at any time
}

// Rules are those of a graph.
type Rules = struct{ Undirected, Reverse, MergeDuplicates, DropSelfLoops bool }

// Partition returns the tiles of one partition. On demand, it must have been entered.
func (s *Set) Partition(p int) []Tile {
	if s.demand != nil && s.demand.parts[p].users.Load() == 0 {
		panic(fmt.Sprintf("partition %d has not been fetched", p))
	}
	return s.Tiles[p*Colours:][:Colours]
}

// Mapped returns the span of a partition, which is empty on the heap.
func (s *Set) Mapped(p int) paged.Span {
	if s.Spans == nil {
		return paged.Span{}
	}
	return s.Spans[p]
}

// Leave follows the use of a partition outside a job. Under a budget, it drops its pages.
func (s *Set) Leave(p int) {
	if s.Budget.Memory > 0 {
		s.Mapped(p).Drop()
	}
}

// Locate returns a node's tile, and its place there.
func (s *Set) Locate(node int) (t *Tile, i int) {
	return &s.Partition(node >> s.Shift)[node%Colours], (node - s.Base(node)) / Colours
}

// Edges counts the near links and the far ones.
func (s *Set) Edges() (near, far int64) {
	for p := range len(s.Tiles) / Colours {
		n, f := s.edgesInto(p)
		near, far = near+int64(n), far+int64(f)
	}
	return near, far
}

// InEdges counts the links that lead into a partition.
func (s *Set) InEdges(p int) int {
	near, far := s.edgesInto(p)
	return near + far
}

func (s *Set) edgesInto(p int) (near, far int) {
	if s.demand != nil {
		return s.demand.Near[p], s.demand.Far[p]
	}
	return EdgesOf(s.Partition(p))
}

// EdgesOf counts the near links and the far ones of some tiles.
func EdgesOf(tiles []Tile) (near, far int) {
	for i := range tiles {
		near, far = near+len(tiles[i].Near.Sources), far+len(tiles[i].Far.Sources)
	}
	return near, far
}

// HasLostWeights says whether any node has one.
func (s *Set) HasLostWeights() bool {
	if s.demand != nil {
		return s.demand.LostWeights
	}
	return slices.ContainsFunc(s.Tiles, func(t Tile) bool { return len(t.Losers) > 0 })
}

// A Holder lets a public type carry a Set without showing it: embedded under
// an unexported name, it adds nothing to that type's API.
type Holder struct{ set Set }

func (h *Holder) held() *Set { return &h.set }

// Of returns the Set of a value that embeds a Holder. Arrays that are mapped
// from a store last only as long as that value, or the Set, can be reached.
func Of(holder interface{ held() *Set }) *Set { return holder.held() }
