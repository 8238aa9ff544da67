package tile

import (
	"iter"

	"github.com/rondo/rondo/internal/kernel"
)

// MaxPiece is the length at which lists are cut.
const MaxPiece = 32

// Lists are in-lists cut into pieces, and stored by falling length of piece
// and then by target. Pieces of one length are interleaved in groups of
// kernel.Lanes, and the few left over follow one after another, so there is
// no padding.
type Lists[I kernel.Index] struct {
	Counts  []uint32  // Counts[n] pieces have length n
	Targets []uint16  // for each piece, its node's place in the tile
	Sources []I       // the entries of all pieces
	Weights []float64 // nil, or beside Sources
}

// A class is the pieces of one length.
type class struct {
	length       int
	piece, count int // its range of Targets
	entry        int // where it starts in Sources
}

func (l *Lists[I]) classes() iter.Seq[class] {
	return func(yield func(class) bool) {
		var c class
		for c.length = len(l.Counts) - 1; c.length > 0; c.length-- {
			c.count = int(l.Counts[c.length])
			if c.count > 0 && !yield(c) {
				return
			}
			c.piece += c.count
			c.entry += c.count * c.length
		}
	}
}

// interleaved returns how many pieces are in full groups.
func (c class) interleaved() int { return c.count &^ (kernel.Lanes - 1) }

// locate returns where piece i of the class starts, and the step between its entries.
func (c class) locate(i int) (entry, stride int) {
	if i >= c.interleaved() {
		return c.entry + i*c.length, 1
	}
	lane := i % kernel.Lanes
	return c.entry + (i-lane)*c.length + lane, kernel.Lanes
}

// batchPieces is the most pieces of a hub that are added to each other before they join its sum.
const batchPieces = 256

// Scratch is one goroutine's room for Gather.
type Scratch struct {
	sums  [batchPieces]float64
	hubs  hubNumbers
	count [1]uint32
}

// Gather folds values along each list into its node's place in results.
func (l *Lists[I]) Gather(op kernel.Op, weighted bool, results, values []float64, next kernel.Streams, scratch *Scratch) {
	p := kernel.Pieces[I]{Shortest: 1, Counts: l.Counts[1:], Targets: l.Targets, Index: l.Sources}
	if weighted {
		p.Weights = l.Weights
	}
	if op == kernel.Sum {
		for left := int(l.Counts[MaxPiece]); left > 0; left -= batchPieces {
			p = addHubs(results, p, min(left, batchPieces), values, scratch)
		}
		p.Counts = l.Counts[1:MaxPiece]
	}
	p.Next = next
	kernel.Gather(op, results, p, values)
}

// addHubs takes a batch of whole pieces off p. Adding a hub's pieces to each other
// first keeps its rounding error small.
func addHubs[I kernel.Index](results []float64, p kernel.Pieces[I], pieces int, values []float64, scratch *Scratch) kernel.Pieces[I] {
	scratch.count[0] = uint32(pieces)
	hubs := scratch.hubs.number(p.Targets[:pieces])
	sums := scratch.sums[:hubs]
	clear(sums)
	kernel.Gather(kernel.Sum, sums, kernel.Pieces[I]{Shortest: MaxPiece, Counts: scratch.count[:], Targets: scratch.hubs.ofPiece[:pieces], Index: p.Index, Weights: p.Weights}, values)
	for hub, sum := range sums {
		results[scratch.hubs.targets[hub]] += sum
	}
	if p.Targets, p.Index = p.Targets[pieces:], p.Index[pieces*MaxPiece:]; p.Weights != nil {
		p.Weights = p.Weights[pieces*MaxPiece:]
	}
	return p
}

// hubNumbers number the different targets of a batch of whole pieces.
type hubNumbers struct{ ofPiece, targets [batchPieces]uint16 }

func (h *hubNumbers) number(targets []uint16) (hubs int) {
	hub, previous := uint32(0), targets[0]
	for i, target := range targets {
		hub += -uint32(target^previous) >> 31 // no branch, since one could not be predicted
		h.ofPiece[i%batchPieces], h.targets[hub%batchPieces], previous = uint16(hub), target, target
	}
	return int(hub) + 1
}
