package iterate

import (
	"context"
	"slices"

	"github.com/rondo/rondo/internal/kernel"
	"github.com/rondo/rondo/internal/tile"
	"github.com/rondo/rondo/runtime"
)

// For several programs, the message vector has a row for each node and a column
// for each program. The kernels take a band of kernel.RowWidth columns at a time.

// columnStride keeps the columns out of each other's places in the cache.
const columnStride = tile.Width + kernel.RowWidth

// In a task's scratch, rowScratch is followed by room for a partition's messages.
type rowScratch struct {
	gathered [tile.Width]kernel.Row
	columns  [kernel.RowWidth * columnStride]float64
	tile     tile.RowScratch
}

// rowLength fills the last band with zeros, so that no band straddles two cache lines.
func (j *vertexJob[V, G, T]) rowLength() int {
	return (len(j.programs) + kernel.RowWidth - 1) / kernel.RowWidth * kernel.RowWidth
}

func (j *vertexJob[V, G, T]) rowScratchBytes() int {
	_, widest := j.set.Span(0)
	return sizeOf[rowScratch]() + widest*j.rowLength()*sizeOf[float64]()
}

// runRows is a task for several programs.
func (j *vertexJob[V, G, T]) runRows(_ context.Context, task *runtime.Task) error {
	first, end := j.set.Span(task.Partition)
	length, scratch := j.rowLength(), view[rowScratch](task.Scratch)
	inbox, outbox := viewAll[float64](task.Inbox, j.set.Nodes*length), viewAll[float64](task.Outbox, (end-first)*length)
	old, columns := inbox[first*length:end*length], kernel.Columns{Values: scratch.columns[:], Stride: columnStride}

	shares := j.shares(task)
	for len(shares) < length {
		shares = append(shares, share[V, G, T]{stopped: true})
	}
	for from := 0; from < length; from += kernel.RowWidth {
		band := shares[from:][:kernel.RowWidth]
		rows := func(values []float64) kernel.Rows { return kernel.Rows{Values: values[from:], Stride: length} }
		all, running, inPlace := masksOf(band)
		near, apart := old, false
		if inPlace != (kernel.Mask{}) {
			// The outbox serves only if it has no other band, and all may see fresh messages.
			if near, apart = outbox, inPlace != running || length > kernel.RowWidth; apart {
				near = viewAll[float64](task.Scratch[sizeOf[rowScratch]():], len(old))
			}
			copyCached(near, old)
		}
		for c := range band {
			band[c].blank.sent = rows(near[c:])
		}
		for t := range j.tiles(task.Partition) {
			if task.Round > 0 && running != (kernel.Mask{}) {
				gathered := scratch.gathered[:t.Len()]
				tile.FillRows(j.op, gathered)
				t.Far.GatherRows(j.op, j.weighted, &scratch.gathered, rows(inbox), &scratch.tile)
				t.Near.GatherRows(j.op, j.weighted, &scratch.gathered, rows(near), &scratch.tile)
				kernel.ToColumns(columns, gathered)
			}
			for c := range band {
				j.step(&band[c], t, columns.At(c, t.Len()))
			}
			t.PublishRows(rows(outbox), columns, &all, &scratch.tile)
			if apart {
				t.PublishRows(rows(near), columns, &inPlace, &scratch.tile)
			}
		}
	}
	return nil
}

func masksOf[V, G any, T comparable](band []share[V, G, T]) (all, running, inPlace kernel.Mask) {
	for c := range band {
		if all[c] = -1; !band[c].stopped {
			running[c] = -1
		}
		if band[c].inPlace {
			inPlace[c] = -1
		}
	}
	return all, running, inPlace
}

// copyCached copies in pieces, since one long copy would bypass the cache.
func copyCached(to, from []float64) {
	for piece := range slices.Chunk(from, 1<<13) {
		to = to[copy(to, piece):]
	}
}
