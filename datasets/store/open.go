package store

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"sync"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/hugemem"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/names"
	"github.com/rondo/rondo/internal/paged"
	"github.com/rondo/rondo/internal/storedir"
	"github.com/rondo/rondo/internal/tile"
)

var (
	// ErrDamaged is wrapped by the error for a store with a part that is missing or changed.
	ErrDamaged = errors.New("the store is damaged")
	// ErrVersion is wrapped by the error for a store in a format that is still to come.
	ErrVersion = errors.New("the store is from a newer Rondo")

	errChecksum = errors.New("its checksum is wrong")
)

func damage(dir, file string, err error) error {
	switch {
	case err == nil, errors.Is(err, fs.ErrPermission):
		return err
	case errors.Is(err, fs.ErrNotExist):
		err = errors.New("this part is missing")
	}
	return &input.Error{File: files.Join(dir, file), Err: fmt.Errorf("%w: %w", ErrDamaged, err), Fix: "copy the store again, or convert its source again"}
}

// Open maps a store, and checks all of it on some threads; 0 means all cores.
// The files are unmapped once the graph is garbage. Until then they may be
// deleted or replaced by [Write], but not changed in place.
func Open(ctx context.Context, path string, threads int) (*graph.Graph, error) {
	return OpenWithin(ctx, path, threads, graph.Budget{})
}

// OpenWithin is [Open] for a store that may be larger than memory. The checking
// keeps to the budget, and so do the graph's methods and the jobs on it.
func OpenWithin(ctx context.Context, path string, threads int, budget graph.Budget) (*graph.Graph, error) {
	if info, err := files.Of(ctx).Stat(ctx, path); err != nil {
		return nil, err
	} else if !info.IsDir() {
		return nil, &input.Error{File: path, Err: errors.New("a store is a folder, but this is a file"), Fix: "give its real --format"}
	}
	if binary.NativeEndian.Uint16([]byte{1, 0}) != 1 {
		return nil, errors.New("a store needs a little-endian processor")
	}
	m, err := readManifest(ctx, path)
	if err != nil {
		return nil, err
	}
	o := &opener{manifest: m, dir: path, threads: threads, budget: budget, maps: new([]*paged.File)}
	o.rooms.New = func() any { return new([chunkBytes]byte) }
	g := new(graph.Graph)
	set := tile.Of(g)
	*set = tile.Set{
		Shape: tile.ShapeOf(m.Nodes), Names: names.Table{Count: m.Nodes, FirstID: m.FirstID},
		Weighted: m.Weighted, Rules: graph.Rules(m.Rules), ReadWith: m.ReadWith, Budget: budget,
	}
	if err := o.fill(ctx, set); err != nil {
		return nil, err
	}
	// Nothing else in the graph holds the files of names that are used in place.
	runtime.AddCleanup(g, func(*[]*paged.File) {}, o.maps)
	return g, nil
}

type opener struct {
	*manifest
	plan
	dir     string
	threads int
	budget  graph.Budget
	maps    *[]*paged.File
	rooms   sync.Pool
	opening sync.Mutex // of a column on demand
}

func (o *opener) fill(ctx context.Context, set *tile.Set) error {
	parts, err := o.mapParts(ctx, set)
	if err != nil {
		return err
	}
	set.Tiles = make([]tile.Tile, set.Partitions()*tile.Colours)
	if o.PackedSlots {
		set.Owners = hugemem.MakeThrifty[uint16](set.Nodes)
	}
	take := o.adoptParts
	if paged.IsOnDemand(o.budget) {
		take = o.deferParts
	}
	if err := take(ctx, set, parts); err != nil {
		return err
	}
	if near, far := set.Edges(); near+far != o.Edges {
		for p := range set.Partitions() {
			if err := set.Visit(p, func([]tile.Tile) {}); err != nil {
				return err // on demand, the fault may be that of a part
			}
		}
		return damage(o.dir, storedir.Manifest, fmt.Errorf("it counts %d edges, but the parts have %d", o.Edges, near+far))
	}
	if o.Names != idRange {
		c, err := o.column(ctx, storedir.Names, nodeColumn{Kind: kindOfNames[o.Names]})
		if err != nil {
			return err
		}
		o.fillNames(&set.Names, c)
	}
	for i, described := range o.Columns {
		c, err := o.column(ctx, fmt.Sprintf(storedir.ColumnFormat, i), described)
		if err != nil {
			return err
		}
		set.Columns = append(set.Columns, c)
	}
	return nil
}

// mapParts reads only the footers. So a budget is refused at once, and a count
// that the files do not bear out reserves nothing.
func (o *opener) mapParts(ctx context.Context, set *tile.Set) (mapped []*file, err error) {
	var largest int64
	for name, partitions := range parts(set.Shape) {
		f, err := o.mapFile(ctx, name, partitions[1]-partitions[0])
		if err != nil {
			return nil, err
		}
		for _, b := range f.batches {
			set.Spans = append(set.Spans, paged.SpanOf(f.mapped, f.content[b.start:b.end]))
			largest = max(largest, int64(b.end-b.start))
		}
		mapped = append(mapped, f)
	}
	o.plan, err = o.planWithin(set.Budget, largest)
	return mapped, err
}

func (o *opener) adoptParts(ctx context.Context, set *tile.Set, parts []*file) error {
	for n, f := range parts {
		var ends []int
		for _, b := range f.batches {
			ends = append(ends, b.end)
		}
		err := o.check(ctx, f, ends, func(i int) error { return o.adopt(set, n*partitionsInFile+i, f, f.batches[i]) })
		if err != nil {
			return err
		}
	}
	return nil
}

func (o *opener) adopt(set *tile.Set, p int, f *file, b batch) error {
	buffers, err := b.buffers(f.content)
	if err != nil {
		return err
	}
	if err := o.mapPartition(set.Partition(p), buffers); err != nil {
		return err
	}
	if err := set.Adopt(p, o.PackedSlots); err != nil {
		return err
	}
	first, _ := set.Span(p)
	for colour, t := range set.Partition(p) {
		for i, slot := range t.Slots {
			set.Owners[first+int(slot)] = uint16(colour + i*tile.Colours)
		}
	}
	return nil
}
