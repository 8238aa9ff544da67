package tile

import "math/bits"

const (
	colourBits = 3
	// Colours is the number of tiles in a partition, and so the step between a tile's nodes.
	Colours = 1 << colourBits
	// Width is the most nodes that a tile can have.
	Width = 1 << (mostShift - colourBits)

	leastShift, mostShift = 13, 15
)

// A Shape cuts a number of nodes into partitions and tiles.
type Shape struct {
	Nodes int
	Shift uint // every partition but the last has 1<<Shift nodes
}

// ShapeOf prefers wide partitions, which keep more links near, but leaves a
// graph of middle size enough of them for many cores.
func ShapeOf(nodes int) Shape {
	const wantedBits = 4
	return Shape{nodes, uint(min(max(bits.Len(uint(nodes))-1-wantedBits, leastShift), mostShift))}
}

// Partitions returns the number of partitions.
func (s Shape) Partitions() int { return (s.Nodes + 1<<s.Shift - 1) >> s.Shift }

// Span returns the range of a partition's nodes.
func (s Shape) Span(partition int) (first, end int) {
	return partition << s.Shift, min((partition+1)<<s.Shift, s.Nodes)
}

// Base returns the first node of the partition that a node is in.
func (s Shape) Base(node int) int { return node >> s.Shift << s.Shift }

// TileShift says that each tile has room for 1<<TileShift nodes.
func (s Shape) TileShift() uint { return s.Shift - colourBits }

// Seat numbers the nodes tile by tile: its upper bits are the tile, and its
// lowest TileShift bits the place in it. It lies in the node's own span.
func (s Shape) Seat(node uint32) uint32 {
	inside := uint32(1)<<(s.Shift%32) - 1
	return node&^inside | node%Colours<<((s.Shift-colourBits)%32) | node&inside>>colourBits
}

// Tile returns the first node of a tile, and how many it has. Some tiles of
// the last partition may have none.
func (s Shape) Tile(tile int) (first, nodes int) {
	first, end := s.Span(tile / Colours)
	first += tile % Colours
	return first, (end - first + Colours - 1) / Colours
}
