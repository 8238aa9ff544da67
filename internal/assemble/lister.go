package assemble

import (
	"math"
	"slices"

	"github.com/rondo/rondo/internal/hugemem"
	"github.com/rondo/rondo/internal/numeric"
	"github.com/rondo/rondo/internal/radix"
	"github.com/rondo/rondo/internal/tile"
)

// A Lister is one thread's room for turning buckets of edges into in-lists.
type Lister struct {
	plain     tile.Plain
	firstTile int
	sorter    radix.Sorter[uint64]
	joined    Page
}

// List sorts the edges into the tiles from first up to end. An edge's target is
// given by its seat. The pages may be reordered, and are not needed afterwards.
func (l *Lister) List(set *tile.Set, pages []Page, first, end int) {
	l.firstTile = first
	l.list(pages, listNumbers{uint32(first << set.TileShift()), 1<<set.Shift - 1}, (end-first)<<set.TileShift(), set.Weighted)
	if set.Weighted {
		l.orderRepeats()
	}
	if set.Rules.MergeDuplicates {
		l.mergeRepeats()
	}
}

// Of returns the lists of one of the tiles.
func (l *Lister) Of(set *tile.Set, i int) tile.Plain {
	_, nodes := set.Tile(i)
	lists := l.plain
	lists.Starts = lists.Starts[2*(i-l.firstTile)<<set.TileShift():][:2*nodes+1]
	return lists
}

// listNumbers says which of a bucket's plain lists an edge belongs in.
type listNumbers struct {
	firstSeat uint32
	inside    uint64 // the bits in which a partition's nodes differ
}

func (n listNumbers) of(edge uint64) uint64 {
	source, seat := Ends(edge)
	isFar := (n.inside - uint64(source^seat)) >> 63
	return 2*uint64(seat-n.firstSeat) + isFar
}

// list is a counting sort by target. It is stable, so lists ascend if the
// edges are in order of source.
func (l *Lister) list(pages []Page, numbers listNumbers, seats int, weighted bool) {
	lists := 2 * seats
	// Each list's start is kept one place on, where it moves to the list's end
	// as the list is filled, and so becomes the start of the next.
	starts := resize(l.plain.Starts, lists+2)
	clear(starts)
	if !countLists(starts[2:], pages, numbers) {
		pages = []Page{l.sortBySource(pages, weighted)}
	}
	edges := 0
	for list, length := range starts[2:] {
		edges += length
		starts[list+2] = edges
	}
	l.plain.Sources = resize(l.plain.Sources, edges)
	if weighted {
		l.plain.Weights = resize(l.plain.Weights, edges)
	}
	for _, p := range pages {
		l.place(starts[1:], p, numbers)
	}
	l.plain.Starts = starts[:lists+1]
}

func countLists(lengths []int, pages []Page, numbers listNumbers) (ascending bool) {
	var previous, falls uint64
	for _, p := range pages {
		for _, edge := range p.Edges {
			lengths[numbers.of(edge)]++
			falls |= edge>>32 - previous
			previous = edge >> 32
		}
	}
	return int64(falls) >= 0
}

func (l *Lister) place(next []int, p Page, numbers listNumbers) {
	sources := l.plain.Sources
	if p.Weights == nil {
		// Some processors load nothing past a store whose address is unknown, so four are found first.
		edges := p.Edges
		for ; len(edges) >= 4; edges = edges[4:] {
			a, b, c, d := &next[numbers.of(edges[0])], &next[numbers.of(edges[1])], &next[numbers.of(edges[2])], &next[numbers.of(edges[3])]
			i, j, k, m := radix.Take(a), radix.Take(b), radix.Take(c), radix.Take(d)
			w, x, y, z := edges[0]>>32, edges[1]>>32, edges[2]>>32, edges[3]>>32
			sources[i], sources[j], sources[k], sources[m] = uint32(w), uint32(x), uint32(y), uint32(z)
		}
		for _, edge := range edges {
			sources[radix.Take(&next[numbers.of(edge)])] = uint32(edge >> 32)
		}
		return
	}
	for i, edge := range p.Edges {
		at := &next[numbers.of(edge)]
		sources[*at], l.plain.Weights[*at] = uint32(edge>>32), math.Float64frombits(p.Weights[i])
		*at++
	}
}

func (l *Lister) sortBySource(pages []Page, weighted bool) Page {
	all := pages[0]
	if len(pages) > 1 {
		all = l.join(pages, weighted)
	} else if weighted {
		all.Weights = all.Weights[:len(all.Edges)]
	}
	l.sorter.Sort(all.Edges, all.Weights, Join(math.MaxUint32, 0))
	return all
}

func (l *Lister) join(pages []Page, weighted bool) Page {
	all, edges := &l.joined, 0
	for _, p := range pages {
		edges += len(p.Edges)
	}
	if all.Edges = resize(all.Edges, edges)[:0]; weighted {
		all.Weights = resize(all.Weights, edges)[:0]
	}
	for _, p := range pages {
		if all.Edges = append(all.Edges, p.Edges...); weighted {
			all.Weights = append(all.Weights, p.Weights[:len(p.Edges)]...)
		}
	}
	return *all
}

// repeatsEnd returns the end of the edges from one source that start at from.
func (l *Lister) repeatsEnd(from, listEnd int) int {
	to := from + 1
	for to < listEnd && l.plain.Sources[to] == l.plain.Sources[from] {
		to++
	}
	return to
}

// orderRepeats keeps the order of adding from showing in sums.
func (l *Lister) orderRepeats() {
	from := 0
	for _, listEnd := range l.plain.Starts[1:] {
		for from < listEnd {
			to := l.repeatsEnd(from, listEnd)
			if to > from+1 {
				slices.Sort(l.plain.Weights[from:to])
			}
			from = to
		}
	}
}

func (l *Lister) mergeRepeats() {
	from, kept := 0, 0
	for list, listEnd := range l.plain.Starts[1:] {
		for from < listEnd {
			to := l.repeatsEnd(from, listEnd)
			l.plain.Sources[kept] = l.plain.Sources[from]
			if l.plain.Weights != nil {
				var sum numeric.Sum
				for _, weight := range l.plain.Weights[from:to] {
					sum.Add(weight)
				}
				l.plain.Weights[kept] = sum.Value()
			}
			from = to
			kept++
		}
		l.plain.Starts[list+1] = kept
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
