package tile

import (
	"context"
	"sync"

	"github.com/rondo/rondo/internal/hugemem"
	"github.com/rondo/rondo/internal/paged"
	"github.com/rondo/rondo/internal/parallel"
)

// Neighbours are a partition's lists in one direction, in node order, for jobs
// that walk them. Each list ascends.
type Neighbours struct {
	Starts  []int // its node i has Nodes[Starts[i]:Starts[i+1]]
	Nodes   []uint32
	Weights []float64 // nil, or beside Nodes
	Longest int
	Span    paged.Span // empty on the heap
}

// derived keeps the lists that jobs have asked for, by partition.
type derived struct {
	mu       sync.Mutex
	lists    [2][]Neighbours // in and out
	weighted [2]bool
	span     [2]int // the range of partitions that has them
}

// Neighbours returns the in-lists or out-lists of the partitions from first up to end,
// and makes them if they are missing. They have weights if the graph has, and they
// were ever asked for. On demand, that range must be kept; otherwise it must be all.
func (s *Set) Neighbours(ctx context.Context, threads, first, end int, out, weighted bool) ([]Neighbours, error) {
	cache, side := &s.derived, 0
	if out {
		side = 1
	}
	cache.mu.Lock()
	defer cache.mu.Unlock()
	if span := [2]int{first, end}; cache.span != span {
		cache.lists, cache.span = [2][]Neighbours{}, span
	}
	if first == end {
		return nil, nil
	}
	if weighted = weighted && s.Weighted; cache.lists[side] == nil || weighted && !cache.weighted[side] {
		d := &deriver{Set: s, threads: parallel.Threads(threads), first: first, end: end, weighted: weighted, edges: make([]int, s.Partitions())}
		for p := range d.edges {
			d.edges[p] = s.InEdges(p)
		}
		lists, err := d.derive(ctx, out)
		if err != nil {
			return nil, err
		}
		cache.lists[side], cache.weighted[side] = lists, weighted
	}
	return cache.lists[side], nil
}

// A deriver makes the lists of one direction.
type deriver struct {
	*Set
	threads    int
	first, end int // the partitions that get lists
	weighted   bool
	edges      []int // in each partition's lists
	rooms      []Unsliced
	// next[share][p] is where a range of target partitions puts its next edge from p.
	next  [][]int
	spool *spool // for out-lists on demand
}

func (d *deriver) derive(ctx context.Context, out bool) ([]Neighbours, error) {
	room, err := d.fit()
	fill := d.inLists
	if err == nil && out && d.OnDemand() {
		d.spool = &spool{places: make([]spooled, len(d.edges)), rooms: make([]spoolRoom, d.threads)}
		if d.spool.Temp, err = paged.CreateTemp(d.Budget.Temp); err == nil {
			defer d.spool.Close()
		}
	}
	if err == nil && out {
		if fill, err = d.outLists, d.countBySource(ctx); err == nil {
			room, err = d.fit()
		}
	}
	if err != nil {
		return nil, err
	}
	d.rooms = make([]Unsliced, min(d.threads, len(d.edges)))
	if room > 0 {
		return d.toFile(ctx, room, fill)
	}
	lists, _ := d.allocate(d.first, d.end)
	return lists, fill(ctx, d.first, lists)
}

// allocate cuts the lists of a range of partitions from three arrays, which it also returns.
func (d *deriver) allocate(first, end int) (lists []Neighbours, whole Neighbours) {
	starts, edges := 0, 0
	for p := first; p < end; p++ {
		starts, edges = starts+d.starts(p), edges+d.edges[p]
	}
	whole = Neighbours{Starts: hugemem.Make[int](starts), Nodes: hugemem.Make[uint32](edges)}
	if d.weighted {
		whole.Weights = hugemem.Make[float64](edges)
	}
	rest := whole
	for p := first; p < end; p++ {
		n := Neighbours{Starts: cut(&rest.Starts, d.starts(p)), Nodes: cut(&rest.Nodes, d.edges[p])}
		if d.weighted {
			n.Weights = cut(&rest.Weights, d.edges[p])
		}
		lists = append(lists, n)
	}
	return lists, whole
}

func (d *deriver) starts(partition int) int {
	first, end := d.Span(partition)
	return end - first + 1
}

func cut[T any](rest *[]T, n int) []T {
	part := (*rest)[:n:n]
	*rest = (*rest)[n:]
	return part
}

func (d *deriver) inLists(ctx context.Context, first int, lists []Neighbours) error {
	if err := d.fillOwners(ctx); err != nil { // once, and not on each thread
		return err
	}
	return parallel.Each(ctx, d.threads, len(lists), func(worker, i int) error {
		u, to, at := &d.rooms[worker], &lists[i], 0
		if err := u.Load(ctx, d.Set, first+i); err != nil {
			return err
		}
		for node := u.first; node < u.end; node++ {
			plain, runs := u.Runs(node)
			for _, run := range runs {
				if run[0] == run[1] {
					continue
				}
				if d.weighted {
					copy(to.Weights[at:], plain.Weights[run[0]:run[1]])
				}
				at += copy(to.Nodes[at:], plain.Sources[run[0]:run[1]])
			}
			to.Starts[node-u.first+1], to.Longest = at, max(to.Longest, at-to.Starts[node-u.first])
		}
		return nil
	})
}
