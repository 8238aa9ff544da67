package pagerank

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/rondo/rondo/internal/numeric"
)

// A Comparison says how two results differ.
type Comparison struct {
	// Moves has every node: the largest change of rank first, where one that is absent counts as 0.
	// Ties are in the order of the old result, and then of the new.
	Moves []Move
	// Distance adds up the sizes of those changes.
	Distance float64
	// Tau is Kendall's tau-b of the nodes that are in both. It is NaN if either has no two ranks that differ.
	Tau float64
}

// A Move is one node's part in a [Comparison]. Positions count from 1, and ties keep their order.
// Where the node is absent, its position and its rank are 0.
type Move struct {
	Name                     string
	OldRank, NewRank         float64
	OldPosition, NewPosition int
}

func (m Move) size() float64 { return math.Abs(m.NewRank - m.OldRank) }

// Compare takes two results, such as [Ranks.All], in which no name may come twice.
func Compare(older, newer iter.Seq2[string, float64]) (*Comparison, error) {
	c, places := new(Comparison), map[string]int{}
	for side, ranks := range []iter.Seq2[string, float64]{older, newer} {
		cellsOf := func(at int) (*float64, *int) {
			if m := &c.Moves[at]; side == 1 {
				return &m.NewRank, &m.NewPosition
			}
			return &c.Moves[at].OldRank, &c.Moves[at].OldPosition
		}
		var order []pair
		for name, rank := range ranks {
			at, known := places[name]
			if !known {
				at, places[name], c.Moves = len(c.Moves), len(c.Moves), append(c.Moves, Move{Name: name})
			}
			cell, position := cellsOf(at)
			if *position != 0 || math.IsNaN(rank) || math.IsInf(rank, 0) {
				return nil, fmt.Errorf("%q comes twice, or its rank is not finite", name)
			}
			*cell, *position, order = rank, -1, append(order, pair{rank, float64(at)})
		}
		slices.SortStableFunc(order, func(a, b pair) int { return cmp.Compare(b.x, a.x) })
		for i, p := range order {
			_, position := cellsOf(int(p.y))
			*position = i + 1
		}
	}
	var distance numeric.Sum
	var common []pair
	for _, m := range c.Moves {
		if distance.Add(m.size()); m.OldPosition > 0 && m.NewPosition > 0 {
			common = append(common, pair{m.OldRank, m.NewRank})
		}
	}
	c.Distance, c.Tau = distance.Value(), kendallTau(common)
	const afterAll = math.MaxInt
	slices.SortFunc(c.Moves, func(a, b Move) int {
		return cmp.Or(cmp.Compare(b.size(), a.size()), cmp.Compare(cmp.Or(a.OldPosition, afterAll), cmp.Or(b.OldPosition, afterAll)), a.NewPosition-b.NewPosition)
	})
	return c, nil
}

// Overlap counts the nodes that are among the n highest in both results.
func (c *Comparison) Overlap(n int) (both int) {
	for _, m := range c.Moves {
		if min(m.OldPosition, m.NewPosition) > 0 && max(m.OldPosition, m.NewPosition) <= n {
			both++
		}
	}
	return both
}
