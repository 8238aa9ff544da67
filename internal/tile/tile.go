// Package tile lays out in-lists for the gather kernels.
//
// A partition is a range of nodes. Links from inside it are near, and take 16
// bits; the others are far. Both read the message vector, which has a slot for
// each node, within the range of the node's partition.
//
// A tile holds the in-links of every Colours-th node of a partition. In a
// crawl most links join close neighbours, which so lie in different tiles: a
// program that updates the tiles one after another reads fresh values along
// almost half its links, as a node-by-node Gauss-Seidel sweep would.
package tile

import "github.com/rondo/rondo/internal/kernel"

// A Tile is immutable once its graph is built.
type Tile struct {
	First     int           // its node i is First + i*Colours
	OutWeight []float64     // one for each node
	Near      Lists[uint16] // sources are slots, counted from the partition's first
	Far       Lists[uint32] // sources are slots of the whole vector
	// Slots, unless nil, has each node's slot, counted from the partition's
	// first. Without it, a node's slot is its number.
	Slots []uint16
	// Loops lists the nodes with links to themselves, which are in Near too.
	Loops       []uint16
	LoopWeights []float64
	// Losers lists, ascending, the nodes with out-weight that no link carries.
	Losers      []uint16
	LostWeights []float64
	// MaxInDegree is the length of the longest in-list.
	MaxInDegree int
}

// Len returns the number of nodes.
func (t *Tile) Len() int { return len(t.OutWeight) }

// Edges returns the number of in-links.
func (t *Tile) Edges() int { return len(t.Near.Sources) + len(t.Far.Sources) }

// Publish copies one value for each node to its partition's slots.
func (t *Tile) Publish(slots, values []float64) {
	if t.Slots != nil {
		for i, slot := range t.Slots {
			slots[slot] = values[i]
		}
		return
	}
	slot := t.First % Colours
	for _, value := range values {
		slots[slot] = value
		slot += Colours
	}
}

// Columns have a value for each node of a partition, tile by tile. The spare line
// keeps them out of each other's places in the cache.
type Columns [Colours][Width + kernel.Lanes]float64

// PublishAll is Publish for all of a partition's tiles, and writes each line of slots once.
func PublishAll(tiles []Tile, slots []float64, columns *Columns) {
	if tiles[0].Slots != nil {
		for colour := range tiles {
			tiles[colour].Publish(slots, columns[colour][:tiles[colour].Len()])
		}
		return
	}
	i := 0
	for ; len(slots) >= Colours && i < Width; i, slots = i+1, slots[Colours:] {
		slots[0], slots[1], slots[2], slots[3] = columns[0][i], columns[1][i], columns[2][i], columns[3][i]
		slots[4], slots[5], slots[6], slots[7] = columns[4][i], columns[5][i], columns[6][i], columns[7][i]
	}
	for colour := range slots {
		slots[colour] = columns[colour][i]
	}
}

// SumDepth bounds the rounded operations that any one term goes through when
// the far and the near lists are gathered with kernel.Sum.
func (t *Tile) SumDepth() int {
	pieces := t.MaxInDegree / MaxPiece
	inPiece, inBatch, acrossBatches := min(t.MaxInDegree, MaxPiece), min(pieces, batchPieces), pieces/batchPieces
	const weighingAndEnds = 8 // the product, each side's short piece, and batches cut at either end
	return inPiece + inBatch + acrossBatches + weighingAndEnds
}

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
