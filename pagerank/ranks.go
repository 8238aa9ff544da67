package pagerank

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/rondo/rondo/internal/radix"
)

// Ranks are the result of [Rank]. They sum to 1, and never change.
type Ranks struct {
	model  *solver
	values []float64
	rounds int
	bound  float64
	// dangling is the part of the ranks that no link carries.
	dangling float64
	bounds   []roundBound
}

type roundBound struct {
	round int
	bound float64
}

// Len returns the number of nodes.
func (r *Ranks) Len() int { return len(r.values) }

// ErrorBound returns a proven limit on the sum of all the ranks' errors.
func (r *Ranks) ErrorBound() float64 { return r.bound }

// Rounds returns the number of passes over the edges that were made.
func (r *Ranks) Rounds() int { return r.rounds }

// Convergence yields rounds, and the latest error bound after each. Of many rounds it has only some, and the last.
func (r *Ranks) Convergence() iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		for _, b := range r.bounds {
			if !yield(b.round, b.bound) {
				return
			}
		}
	}
}

// Position returns a node's place in [Ranks.TopNodes], counted from 1.
func (r *Ranks) Position(node int) int {
	position, own := 1, r.values[node]
	for other, rank := range r.values {
		if rank > own || rank == own && other < node {
			position++
		}
	}
	return position
}

// Of returns the rank of the node with a name.
func (r *Ranks) Of(name string) (rank float64, found bool) {
	node, found := r.model.graph.Find(name)
	if !found {
		return 0, false
	}
	return r.values[node], true
}

// At returns the rank of the node with a number.
func (r *Ranks) At(node int) float64 { return r.values[node] }

// All yields every node's name and rank, in name order.
func (r *Ranks) All() iter.Seq2[string, float64] {
	return func(yield func(string, float64) bool) {
		for node, rank := range r.values {
			if !yield(r.model.graph.Name(node), rank) {
				return
			}
		}
	}
}

// Top yields the names and ranks of the n highest nodes, or of all if there
// are fewer: the highest first, and ties in name order.
func (r *Ranks) Top(n int) iter.Seq2[string, float64] {
	return func(yield func(string, float64) bool) {
		for node, rank := range r.TopNodes(n) {
			if !yield(r.model.graph.Name(node), rank) {
				return
			}
		}
	}
}

// TopNodes is [Ranks.Top] with node numbers for names.
func (r *Ranks) TopNodes(n int) iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		n := min(max(n, 0), len(r.values))
		if n == 0 {
			return
		}
		// In a loop of their own, many ranks can miss the cache at once.
		var ranks [256]float64
		for entries := range slices.Chunk(r.sorted(r.leaders(n))[:n], len(ranks)) {
			for i, entry := range entries {
				ranks[i] = r.values[uint32(entry)]
			}
			for i, entry := range entries {
				if !yield(int(uint32(entry)), ranks[i]) {
					return
				}
			}
		}
	}
}

// sorted orders nodes by rank, and returns them in the lower halves of words. The
// upper halves take each half of the rank in turn, so it needs 16 bytes a node.
func (r *Ranks) sorted(entries []uint64) []uint64 {
	const upper = math.MaxUint32 << 32
	// Ranks are not negative, so their bits sort as they do.
	for i, node := range entries {
		entries[i] |= ^math.Float64bits(r.values[node]) & upper
	}
	var sorter radix.Sorter[struct{}]
	sorter.Sort(entries, nil, upper)
	for rest := entries; len(rest) > 0; {
		alike := 1
		for alike < len(rest) && rest[alike]&upper == rest[0]&upper {
			alike++
		}
		run := rest[:alike]
		for i, entry := range run {
			run[i] = ^math.Float64bits(r.values[uint32(entry)])<<32 | entry&^upper
		}
		const shortRun = 256
		if rest = rest[alike:]; alike <= shortRun {
			slices.Sort(run)
		} else {
			sorter.Sort(run, nil, upper)
		}
	}
	return entries
}

// leaders returns some nodes that include the n highest, with ties in node order.
func (r *Ranks) leaders(n int) []uint64 {
	const fewShare = 64 // above this share, sorting them all is cheaper
	room := max(2*n, 1024)
	if n > len(r.values)/fewShare {
		room = len(r.values) + 1
	}
	nodes, least := make([]uint64, 0, room), -1.0
	for node, rank := range r.values {
		if rank <= least {
			continue
		}
		if nodes = append(nodes, uint64(node)); len(nodes) == room {
			slices.SortFunc(nodes, func(a, b uint64) int { return cmp.Or(cmp.Compare(r.values[b], r.values[a]), cmp.Compare(a, b)) })
			nodes, least = nodes[:n], r.values[nodes[n-1]]
		}
	}
	return nodes
}
