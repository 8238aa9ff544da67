package tile

import (
	"context"

	"github.com/rondo/rondo/internal/hugemem"
	"github.com/rondo/rondo/internal/parallel"
)

// countBySource sets edges and next.
func (d *deriver) countBySource(ctx context.Context) error {
	const sharesEach = 8
	shares, count := sharesEach*min(d.threads, 64), d.countEdges
	if d.spool != nil {
		shares, count = d.demand.streams, d.spoolEdges
	}
	d.next = make([][]int, min(len(d.edges), shares))
	for share := range d.next {
		d.next[share] = make([]int, len(d.edges))
	}
	err := d.eachTarget(ctx, count)
	clear(d.edges)
	for _, counts := range d.next {
		for p, n := range counts {
			counts[p], d.edges[p] = d.edges[p], d.edges[p]+n
		}
	}
	return err
}

// eachTarget goes through each share of the partitions in order, with its row of next.
func (d *deriver) eachTarget(ctx context.Context, do func(worker, p int, next []int) error) error {
	return parallel.Each(ctx, d.threads, len(d.next), func(worker, share int) error {
		first, end := parallel.Share(len(d.edges), len(d.next), share)
		return parallel.Each(ctx, 1, end-first, func(_, i int) error { return do(worker, first+i, d.next[share]) })
	})
}

// countEdges can read slots for nodes, since both lie in the same partition.
func (d *deriver) countEdges(_, p int, counts []int) error {
	return d.Visit(p, func(tiles []Tile) {
		for _, t := range tiles {
			counts[p] += len(t.Near.Sources)
			for _, slot := range t.Far.Sources {
				counts[slot>>(d.Shift%32)]++
			}
		}
	})
}

// outLists deals the edges to their sources' partitions, and then sorts each of
// those in the cache. Both steps keep the order of the targets.
func (d *deriver) outLists(ctx context.Context, first int, lists []Neighbours) error {
	total := 0
	for _, n := range lists {
		total += len(n.Nodes)
	}
	hand, rest := dealt{lists: lists, first: uint32(first), shift: d.Shift}, hugemem.Make[uint16](total)
	defer hugemem.Discard(rest)
	for _, n := range lists {
		hand.sources = append(hand.sources, cut(&rest, len(n.Nodes)))
	}
	err := d.eachTarget(ctx, func(worker, p int, next []int) error {
		if d.spool != nil {
			return d.spool.deal(worker, p, d.weighted, &hand, next[first:])
		}
		err := d.rooms[worker].Load(ctx, d.Set, p)
		if err == nil {
			hand.deal(&d.rooms[worker], next[first:])
		}
		return err
	})
	if err != nil {
		return err
	}
	copies := make([]Neighbours, len(d.rooms))
	return parallel.Each(ctx, d.threads, len(lists), func(worker, i int) error {
		lists[i].sortBy(hand.sources[i], &copies[worker])
		return nil
	})
}

// dealt holds the out-edges of a range of partitions in order of target, beside their sources.
type dealt struct {
	lists   []Neighbours
	sources [][]uint16
	first   uint32
	shift   uint
}

func (d *dealt) deal(u *Unsliced, next []int) {
	for target := u.first; target < u.end; target++ {
		plain, from, end := u.list(target)
		for entry := from; entry < end; entry++ {
			if to, at := d.put(plain.Sources[entry], uint32(target), next); to != nil && to.Weights != nil {
				to.Weights[at] = plain.Weights[entry]
			}
		}
	}
}

// put returns where the edge went, or nil if its source is not in the range.
func (d *dealt) put(source, target uint32, next []int) (to *Neighbours, at int) {
	shift := d.shift % 32
	if p := int(source>>shift - d.first); p < len(d.lists) {
		to, at = &d.lists[p], next[p]
		to.Nodes[at], d.sources[p][at] = target, uint16(source&(1<<shift-1))
		next[p]++
	}
	return to, at
}

// sortBy is a stable counting sort, which sets Starts.
func (n *Neighbours) sortBy(sources []uint16, room *Neighbours) {
	room.Nodes, room.Weights = append(room.Nodes[:0], n.Nodes...), append(room.Weights[:0], n.Weights...)
	// Each list's start is kept one place on, where it moves to the list's end as the list is filled.
	next := n.Starts[1:]
	for _, source := range sources {
		next[source]++
	}
	at := 0
	for i, length := range next {
		next[i], at, n.Longest = at, at+length, max(n.Longest, length)
	}
	for entry, source := range sources {
		n.Nodes[next[source]] = room.Nodes[entry]
		if n.Weights != nil {
			n.Weights[next[source]] = room.Weights[entry]
		}
		next[source]++
	}
}
