// Package tile lays out in-lists for the gather kernels.
//
// A tile holds the in-links of Width consecutive nodes. Links from inside the
// tile are near: they take 16 bits, and can be gathered again from the tile's
// fresh values while those are in the first-level cache. The others are far,
// and read the message vector, which has a slot for each node.
package tile

import "github.com/rondo/rondo/internal/kernel"

// Width is the number of nodes in every tile but the last.
const (
	Shift = 12
	Width = 1 << Shift
)

// A Tile is immutable once its graph is built.
type Tile struct {
	First     int           // the number of its first node
	OutWeight []float64     // one for each node
	Near      Lists[uint16] // sources count from First
	Far       Lists[uint32] // sources are slots of the message vector
	// Order, unless nil, says whose value each of the tile's slots holds.
	// Without it, a node's slot is its number.
	Order []uint16
	// MaxInDegree is the length of the longest in-list.
	MaxInDegree int
}

// Len returns the number of nodes.
func (t *Tile) Len() int { return len(t.OutWeight) }

// Edges returns the number of in-links.
func (t *Tile) Edges() int { return len(t.Near.Sources) + len(t.Far.Sources) }

// Publish copies values, in node order, to the tile's slots.
func (t *Tile) Publish(slots, values []float64) {
	for slot, node := range t.Order {
		slots[slot] = values[node]
	}
}

// Collect undoes Publish.
func (t *Tile) Collect(values, slots []float64) {
	for slot, node := range t.Order {
		values[node] = slots[slot]
	}
}

// SumDepth bounds the rounded operations that any one term goes through when
// the far and then the near lists are gathered with kernel.Sum.
func (t *Tile) SumDepth() int {
	pieces := t.MaxInDegree / MaxPiece
	inPiece, inBatch, acrossBatches := min(t.MaxInDegree, MaxPiece), min(pieces, batchPieces), pieces/batchPieces
	const weighingAndEnds = 8 // the product, each side's short piece, and batches cut at either end
	return inPiece + inBatch + acrossBatches + weighingAndEnds
}

// A Set is all the tiles of a graph.
type Set struct {
	Tiles []Tile
	// Bounds cuts Tiles into partitions: p is Tiles[Bounds[p]:Bounds[p+1]].
	Bounds []int
}

// A Holder lets a public type carry a Set without showing it: embedded under
// an unexported name, it adds nothing to that type's API.
type Holder struct{ set *Set }

// Hold wraps a Set.
func Hold(set *Set) Holder { return Holder{set} }

func (h Holder) held() *Set { return h.set }

// Of returns the Set of a value that embeds a Holder.
func Of(holder interface{ held() *Set }) *Set { return holder.held() }

// Fill sets every value to the fold of an empty list.
func Fill(op kernel.Op, values []float64) {
	if op == kernel.Sum {
		clear(values)
		return
	}
	identity := op.Identity()
	for i := range values {
		values[i] = identity
	}
}
