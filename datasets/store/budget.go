package store

import (
	"fmt"
	"math"
	"strings"
	"unsafe"

	"github.com/rondo/rondo/internal/paged"
	"github.com/rondo/rondo/internal/tile"
)

// Names and columns may have this share of the budget between them.
const listShare = 16

// A plan says how a store is opened within a budget.
type plan struct {
	tight      bool  // pages are dropped once they are checked
	stepChunks int   // how many are checked before that
	listRoom   int64 // the heap that is left for copies of names and columns
	streams    int   // how many partitions may be fetched at once
}

// heapBytes is what an open store holds besides its files.
func (m *manifest) heapBytes() int64 {
	bytes := int64(tile.ShapeOf(m.Nodes).Partitions()) * tile.Colours * int64(unsafe.Sizeof(tile.Tile{}))
	if m.PackedSlots {
		bytes += 2 * int64(m.Nodes)
	}
	return bytes
}

// planWithin refuses a budget without room for the job beside the largest
// partition, which has to be in memory all at once.
func (m *manifest) planWithin(b paged.Budget, partitionBytes int64) (plan, error) {
	var all, lists int64
	for name, sums := range m.Files {
		if all += sums.Bytes; !strings.HasPrefix(name, "part-") {
			lists += sums.Bytes
		}
	}
	excess := max(0, partitionBytes-paged.Window/2)
	least := int64(m.Nodes)*b.NodeBytes + m.heapBytes() + paged.Window + excess
	spare := b.Memory - least
	streams := math.MaxInt
	if b.Memory > 0 {
		streams = int(max(1, spare/4/(partitionBytes+2*chunkBytes)))
	}
	switch {
	case b.Memory <= 0 || all <= spare/2 && lists <= b.Memory/listShare:
		return plan{stepChunks: math.MaxInt, streams: streams}, nil
	case spare < 0 && excess > 0:
		return plan{}, &paged.MemoryError{What: fmt.Sprintf("%d nodes and a partition of %d MiB", m.Nodes, partitionBytes>>20), Least: least}
	case spare < 0:
		return plan{}, &paged.MemoryError{What: fmt.Sprint(m.Nodes, " nodes"), Least: least}
	}
	// The longest step is still in the page cache of a small machine when it is used.
	const leastChunks, mostChunks = paged.Window / 2 / chunkBytes, 64
	return plan{true, int(min(max(spare/4/chunkBytes, leastChunks), mostChunks)), min(b.Memory/listShare, spare/4), streams}, nil
}
