package tile

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/rondo/rondo/internal/paged"
)

// A spool is a temporary file of the edges that leave a range of partitions, so
// that the others are fetched only once. An edge is a word with its source and
// its target, and then one with its weight if the lists have any.
type spool struct {
	*paged.Temp
	size   atomic.Int64
	places []spooled   // by the partition of the targets
	rooms  []spoolRoom // by worker
}

type spooled struct {
	at    int64
	words int
}

type spoolRoom struct {
	lists Unsliced
	words []uint64
}

// spoolEdges keeps those of a partition's in-links that leave the range, and counts them by their sources' partitions.
func (d *deriver) spoolEdges(worker, p int, counts []int) error {
	room := &d.spool.rooms[worker]
	// Only the range's own slots are sure to have their owners yet.
	u, slots := &room.lists, &Set{Shape: d.Shape}
	if err := d.Visit(p, func(tiles []Tile) { u.fill(slots, p, tiles) }); err != nil {
		return err
	}
	words, inside := room.words[:0], uint32(1)<<d.Shift-1
	for target := u.first; target < u.end; target++ {
		plain, from, to := u.list(target)
		for entry := from; entry < to; entry++ {
			source := plain.Sources[entry]
			partition := int(source >> d.Shift)
			if partition < d.first || partition >= d.end {
				continue
			}
			if counts[partition]++; d.Owners != nil {
				source = source&^inside | uint32(d.Owners[source])
			}
			if words = append(words, uint64(source)<<32|uint64(target)); d.weighted {
				words = append(words, math.Float64bits(plain.Weights[entry]))
			}
		}
	}
	bytes := paged.View[byte](words)
	room.words, d.spool.places[p] = words, spooled{d.spool.size.Add(int64(len(bytes))) - int64(len(bytes)), len(words)}
	_, err := d.spool.WriteAt(bytes, d.spool.places[p].at)
	return err
}

// deal is [dealt.deal] for the edges that were kept of a partition.
func (s *spool) deal(worker, partition int, weighted bool, hand *dealt, next []int) error {
	room, place := &s.rooms[worker], s.places[partition]
	room.words = slices.Grow(room.words[:0], place.words)[:place.words]
	if _, err := s.ReadAt(paged.View[byte](room.words), place.at); err != nil {
		return err
	}
	step := 1
	if weighted {
		step = 2
	}
	for edge := room.words; len(edge) > 0; edge = edge[step:] {
		if to, at := hand.put(uint32(edge[0]>>32), uint32(edge[0]), next); to != nil && weighted {
			to.Weights[at] = math.Float64frombits(edge[1])
		}
	}
	return nil
}
