package graph

import (
	"context"
	"math"
	"slices"

	"github.com/rondo/rondo/internal/hugemem"
	"github.com/rondo/rondo/internal/numeric"
	"github.com/rondo/rondo/internal/parallel"
	"github.com/rondo/rondo/internal/radix"
	"github.com/rondo/rondo/internal/tile"
)

// makeTiles sorts each bucket into in-lists, and slices those into tiles.
func (b *buckets) makeTiles(ctx context.Context, threads int, set *tile.Set) error {
	set.Tiles = make([]tile.Tile, b.shape.Partitions()*tile.Colours)
	outWeight := hugemem.Make[float64](b.shape.Nodes)
	for i := range set.Tiles {
		first, nodes := b.shape.Tile(i)
		set.Tiles[i].First, set.Tiles[i].OutWeight = first, outWeight[:nodes:nodes]
		outWeight = outWeight[nodes:]
	}
	tileShift := b.shape.TileShift()
	listers := make([]lister, min(threads, b.count))
	return parallel.Each(ctx, threads, b.count, func(worker, bucket int) error {
		l := &listers[worker]
		first, end := bucket<<b.shift, min((bucket+1)<<b.shift, len(set.Tiles)<<tileShift)
		pages := b.pages(bucket)
		l.list(pages, listNumbers{uint32(first), b.shape.Shift}, end-first, b.weighted)
		for _, p := range pages {
			p.slab.release()
		}
		b.pool.discardFree()
		if b.weighted {
			l.orderRepeats()
		}
		if set.Rules.MergeDuplicates {
			l.mergeRepeats()
		}
		for seat := first; seat < end; seat += 1 << tileShift {
			t, lists := &set.Tiles[seat>>tileShift], l.Plain
			lists.Starts = l.Starts[2*(seat-first):][:2*t.Len()+1]
			l.slicer.Slice(t, lists, b.shape.Base(t.First))
		}
		return nil
	})
}

// A lister is one thread's room for turning buckets into tiles.
type lister struct {
	tile.Plain
	slicer tile.Slicer
	sorter radix.Sorter[uint64]
	sorted page
}

// listNumbers says which of a bucket's plain lists an edge belongs in.
type listNumbers struct {
	firstSeat      uint32
	partitionShift uint
}

func (n listNumbers) of(edge uint64) uint64 {
	source, seat := splitEnds(edge)
	isFar := -uint64((source^seat)>>(n.partitionShift%32)) >> 63
	return 2*uint64(seat-n.firstSeat) + isFar
}

// list is a counting sort by target. It is stable, so lists ascend if the
// edges are in order of source.
func (l *lister) list(pages []page, numbers listNumbers, seats int, weighted bool) {
	lists := 2 * seats
	// Each list's start is kept one place on, where it moves to the list's end
	// as the list is filled, and so becomes the start of the next.
	starts := resize(l.Starts, lists+2)
	clear(starts)
	if !countLists(starts[2:], pages, numbers) {
		pages = []page{l.sortBySource(pages)}
	}
	edges := 0
	for list, length := range starts[2:] {
		edges += length
		starts[list+2] = edges
	}
	l.Sources = resize(l.Sources, edges)
	if weighted {
		l.Weights = resize(l.Weights, edges)
	}
	for _, p := range pages {
		l.place(starts[1:], p, numbers)
	}
	l.Starts = starts[:lists+1]
}

func countLists(lengths []int, pages []page, numbers listNumbers) (ascending bool) {
	var previous, falls uint64
	for _, p := range pages {
		for _, edge := range p.edges {
			lengths[numbers.of(edge)]++
			falls |= edge>>32 - previous
			previous = edge >> 32
		}
	}
	return int64(falls) >= 0
}

func (l *lister) place(next []int, p page, numbers listNumbers) {
	sources := l.Sources
	if p.weights == nil {
		for _, edge := range p.edges {
			at := &next[numbers.of(edge)]
			sources[*at] = uint32(edge >> 32)
			*at++
		}
		return
	}
	for i, edge := range p.edges {
		at := &next[numbers.of(edge)]
		sources[*at], l.Weights[*at] = uint32(edge>>32), math.Float64frombits(p.weights[i])
		*at++
	}
}

func (l *lister) sortBySource(pages []page) page {
	all := &l.sorted
	all.edges, all.weights = all.edges[:0], all.weights[:0]
	for _, p := range pages {
		all.edges = append(all.edges, p.edges...)
		if p.weights != nil {
			all.weights = append(all.weights, p.weights[:len(p.edges)]...)
		}
	}
	l.sorter.Sort(all.edges, all.weights, joinEnds(math.MaxUint32, 0))
	return *all
}

// repeatsEnd returns the end of the edges from one source that start at from.
func (l *lister) repeatsEnd(from, listEnd int) int {
	to := from + 1
	for to < listEnd && l.Sources[to] == l.Sources[from] {
		to++
	}
	return to
}

// orderRepeats keeps the order of adding from showing in sums.
func (l *lister) orderRepeats() {
	from := 0
	for _, listEnd := range l.Starts[1:] {
		for from < listEnd {
			to := l.repeatsEnd(from, listEnd)
			if to > from+1 {
				slices.Sort(l.Weights[from:to])
			}
			from = to
		}
	}
}

func (l *lister) mergeRepeats() {
	from, kept := 0, 0
	for list, listEnd := range l.Starts[1:] {
		for from < listEnd {
			to := l.repeatsEnd(from, listEnd)
			l.Sources[kept] = l.Sources[from]
			if l.Weights != nil {
				var sum numeric.Sum
				for _, weight := range l.Weights[from:to] {
					sum.Add(weight)
				}
				l.Weights[kept] = sum.Value()
			}
			from = to
			kept++
		}
		l.Starts[list+1] = kept
	}
}

// resize returns n elements with any contents, in the room of s if it fits.
func resize[T any](s []T, n int) []T {
	if n > cap(s) {
		hugemem.Discard(s[:cap(s)])
		return hugemem.Make[T](n + n/4)[:n]
	}
	return s[:n]
}
