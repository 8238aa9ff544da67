package tile

import (
	"iter"
	"unsafe"

	"github.com/rondo/rondo/internal/kernel"
)

// RowScratch is one goroutine's room for GatherRows and PublishRows.
type RowScratch struct {
	sums  [batchPieces]kernel.Row
	hubs  hubNumbers
	slots [Width]uint16
}

// GatherRows gives each column of results the bits that Gather would give for
// that column of rows.
func (l *Lists[I]) GatherRows(op kernel.Op, weighted bool, results *[Width]kernel.Row, rows kernel.Rows, scratch *RowScratch) {
	for b := range l.batches(weighted) {
		if op != kernel.Sum || b.length < MaxPiece {
			b.gatherRows(op, results[:], b.targets, rows)
			continue
		}
		// As in addHubs, a hub's pieces are added to each other first.
		sums := scratch.sums[:scratch.hubs.number(b.targets)]
		clear(sums)
		b.gatherRows(op, sums, scratch.hubs.ofPiece[:len(b.targets)], rows)
		for hub := range sums {
			results[scratch.hubs.targets[hub]%Width].Add(&sums[hub])
		}
	}
}

// A batch is pieces of one length, of which the first grouped are interleaved.
type batch[I kernel.Index] struct {
	length, grouped int
	targets         []uint16
	sources         []I       // and those of later batches
	weights         []float64 // nil, or beside sources
}

func (b *batch[I]) weightsFrom(entry int) []float64 {
	if b.weights == nil {
		return nil
	}
	return b.weights[entry:]
}

func (l *Lists[I]) batches(weighted bool) iter.Seq[batch[I]] {
	return func(yield func(batch[I]) bool) {
		for c := range l.classes() {
			for done := 0; done < c.count; done += batchPieces {
				pieces, entry := min(batchPieces, c.count-done), c.entry+done*c.length
				b := batch[I]{c.length, min(pieces, c.interleaved()-done), l.Targets[c.piece+done:][:pieces], l.Sources[entry:], nil}
				if weighted && l.Weights != nil {
					b.weights = l.Weights[entry:]
				}
				if !yield(b) {
					return
				}
			}
		}
	}
}

func (b *batch[I]) gatherRows(op kernel.Op, results []kernel.Row, targets []uint16, rows kernel.Rows) {
	rest := b.grouped * b.length
	kernel.GatherRows(op, results, targets[:b.grouped], kernel.Groups[I]{Lists: kernel.Lanes, Length: b.length, Index: b.sources, Weights: b.weights}, rows)
	kernel.GatherRows(op, results, targets[b.grouped:], kernel.Groups[I]{Lists: 1, Length: b.length, Index: b.sources[rest:], Weights: b.weightsFrom(rest)}, rows)
}

// FillRows is Fill for rows.
func FillRows(op kernel.Op, rows []kernel.Row) {
	Fill(op, unsafe.Slice(&rows[0][0], len(rows)*kernel.RowWidth))
}

// PublishRows is Publish for the chosen columns.
func (t *Tile) PublishRows(rows kernel.Rows, columns kernel.Columns, chosen *kernel.Mask, scratch *RowScratch) {
	slots := t.Slots
	if slots == nil {
		slots = scratch.slots[:t.Len()]
		for i := range slots {
			slots[i] = uint16(t.First%Colours + i*Colours)
		}
	}
	kernel.ToRows(rows, slots, columns, chosen)
}
