package tile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/bits"
	"runtime"
	"slices"

	"github.com/rondo/rondo/internal/hugemem"
	"github.com/rondo/rondo/internal/paged"
)

// fit limits the threads to the budget. It returns the room for the lists that
// are made at one time, or 0 if all can stay on the heap.
func (d *deriver) fit() (room int64, err error) {
	if d.Budget.Memory == 0 {
		return 0, nil
	}
	const copies, usualNodeBytes = 4, 64 // a thread holds a partition mapped, unsliced, dealt and sorted
	most := slices.Max(d.edges)
	held, each := d.heapBytes(), copies*int64(most)*edgeBytes(d.Weighted)+2*paged.Reach
	if held+each+each/4 > d.Budget.Memory {
		return 0, &paged.MemoryError{What: fmt.Sprintf("a partition with %d edges", most), Least: held + each + each/4}
	}
	rest := d.Budget.Memory - held
	d.threads = int(max(1, min(int64(d.threads), rest/3/each)))
	var all int64
	for p := d.first; p < d.end; p++ {
		all += d.listBytes(p)
	}
	// There may be two directions, and mail.
	if 3*all+int64(d.Nodes)*cmp.Or(d.Budget.NodeBytes, usualNodeBytes)+paged.Window < rest-int64(d.threads)*each {
		return 0, nil
	}
	return (rest - int64(d.threads)*each) / 2, nil
}

func edgeBytes(weighted bool) int64 {
	if weighted {
		return 4 + 8
	}
	return 4
}

// listBytes is a multiple of 8.
func (d *deriver) listBytes(p int) int64 {
	return int64(d.starts(p))*8 + (int64(d.edges[p])*edgeBytes(d.weighted)+7)&^7
}

// heapBytes estimates what the graph holds.
func (s *Set) heapBytes() int64 {
	bytes := 2 * int64(len(s.Owners))
	if s.Names.Outside == nil {
		bytes += int64(len(s.Names.Text) + 8*(len(s.Names.Starts)+len(s.Names.IDs)))
	}
	if s.Spans == nil {
		near, far := s.Edges()
		bytes += (near+far)*edgeBytes(s.Weighted) + 16*int64(s.Nodes)
	}
	return bytes
}

// toFile makes as many partitions' lists at a time as there is room for.
func (d *deriver) toFile(ctx context.Context, room int64, fill func(context.Context, int, []Neighbours) error) ([]Neighbours, error) {
	temp, err := paged.CreateTemp(d.Budget.Temp)
	if err != nil {
		return nil, err
	}
	var size int64
	mapped := make([]Neighbours, len(d.edges))
	for first, end := d.first, d.first; first < d.end && err == nil; first = end {
		for left := room; end < d.end && (end == first || d.listBytes(end) <= left); end++ {
			left -= d.listBytes(end)
		}
		lists, whole := d.allocate(first, end)
		err = fill(ctx, first, lists)
		for i := 0; i < len(lists) && err == nil; i++ {
			err = lists[i].writeAt(temp, size)
			size, mapped[first+i].Longest = size+d.listBytes(first+i), lists[i].Longest
		}
		hugemem.Discard(whole.Starts)
		hugemem.Discard(whole.Nodes)
		hugemem.Discard(whole.Weights)
		runtime.GC() // so that the next arrays take the place of these
	}
	if err != nil {
		return nil, errors.Join(err, temp.Close())
	}
	file, err := temp.Map()
	if err != nil {
		return nil, err
	}
	var at int64
	for p := d.first; p < d.end; p++ {
		n, rest := &mapped[p], file.Bytes[at:]
		if n.Starts = paged.View[int](cut(&rest, d.starts(p)*bits.UintSize/8)); d.weighted {
			n.Weights = paged.View[float64](cut(&rest, 8*d.edges[p]))
		}
		n.Nodes = paged.View[uint32](cut(&rest, 4*d.edges[p]))
		n.Span = paged.SpanOf(file, file.Bytes[at:len(file.Bytes)-len(rest)])
		at += d.listBytes(p)
	}
	return mapped[d.first:d.end], nil
}

func (n *Neighbours) writeAt(temp *paged.Temp, at int64) error {
	for _, array := range [][]byte{paged.View[byte](n.Starts), paged.View[byte](n.Weights), paged.View[byte](n.Nodes)} {
		if _, err := temp.WriteAt(array, at); err != nil {
			return err
		}
		at += int64(len(array))
	}
	return nil
}
