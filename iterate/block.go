package iterate

import (
	"iter"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/kernel"
	"github.com/rondo/rondo/internal/tile"
)

// A Block is some of a graph's nodes, as a [VertexProgram] sees them during one
// call. Each slice has one element for each of those nodes.
type Block[Value, Global, Tally any] struct {
	// Round is 0 for Start and the first Map, and then counts from 1.
	Round int
	// Global is the value that the driver left. It must not be changed here.
	Global *Global
	// Tally starts each round as zero, and is shared with other blocks that
	// are never at work at the same time.
	Tally *Tally

	// Values are the nodes' own, to read and to change.
	Values []Value
	// OutWeights has the total weight of each node's out-links, with any that
	// is lost. It must not be changed.
	OutWeights []float64
	// Messages is for Map to fill, all of it. After a Reduce, it starts with
	// what that left in Gathered.
	Messages []float64
	// Gathered is for Reduce, which may overwrite it.
	Gathered []float64

	tile *tile.Tile
	sent kernel.Rows // by slot
}

// Node returns the graph's number for the block's node i. The numbers ascend
// with i, but are not consecutive.
func (b *Block[V, G, T]) Node(i int) int { return b.tile.First + i*tile.Colours }

// Sent returns the message of node i in the round before. Round 0 has none.
func (b *Block[V, G, T]) Sent(i int) float64 {
	// A method of the tile would not be inlined into a package that does not import it.
	slot := b.tile.First&(tile.Colours-1) + i*tile.Colours
	if b.tile.Slots != nil {
		slot = int(b.tile.Slots[i])
	}
	return b.sent.Values[slot*b.sent.Stride]
}

// SelfLoops yields i and the links' total weight, where that is above zero,
// for each node i that links to itself. Those links are gathered like any other.
func (b *Block[V, G, T]) SelfLoops() iter.Seq2[int, float64] {
	return sparse(b.tile.Loops, b.tile.LoopWeights)
}

// LostWeights yields i and its [graph.Graph.LostWeight], for each node i that has any.
func (b *Block[V, G, T]) LostWeights() iter.Seq2[int, float64] {
	return sparse(b.tile.Losers, b.tile.LostWeights)
}

func sparse(nodes []uint16, weights []float64) iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		for at, i := range nodes {
			if !yield(int(i), weights[at]) {
				return
			}
		}
	}
}

// Roundings returns the most rounded operations that any one message has gone
// through on its way into a sum in Gathered. Error bounds need it.
func (b *Block[V, G, T]) Roundings() int { return b.tile.SumDepth() }

// Locality returns the share of g's edges that lie within one partition, and
// the number of partitions. Only such edges can carry fresh messages: see
// [VertexProgram.InPlace].
func Locality(g *graph.Graph) (share float64, partitions int) {
	set := tile.Of(g)
	near, far := set.Edges()
	return float64(near) / float64(max(1, near+far)), set.Partitions()
}
