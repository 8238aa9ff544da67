package store

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/edsrzf/mmap-go"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/names"
	"github.com/rondo/rondo/internal/parallel"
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
	return &input.Error{File: filepath.Join(dir, file), Err: fmt.Errorf("%w: %w", ErrDamaged, err), Fix: "copy the store again, or convert its source again"}
}

// Open maps a store, and checks all of it on some threads; 0 means all cores.
// The files are unmapped once the graph is garbage. Until then they may be
// deleted or replaced by [Write], but not changed in place.
func Open(ctx context.Context, path string, threads int) (*graph.Graph, error) {
	if info, err := os.Stat(path); err != nil {
		return nil, err
	} else if !info.IsDir() {
		return nil, &input.Error{File: path, Err: errors.New("a store is a folder, but this is a file"), Fix: "give its real --format"}
	}
	if binary.NativeEndian.Uint16([]byte{1, 0}) != 1 {
		return nil, errors.New("a store needs a little-endian processor")
	}
	m, err := readManifest(path)
	if err != nil {
		return nil, err
	}
	o := &opener{manifest: m, dir: path, threads: threads}
	g := new(graph.Graph)
	if err := o.fill(ctx, tile.Of(g)); err != nil {
		unmap(o.maps)
		return nil, err
	}
	runtime.AddCleanup(g, unmap, o.maps)
	return g, nil
}

type opener struct {
	*manifest
	dir     string
	threads int
	maps    []mmap.MMap
}

func unmap(maps []mmap.MMap) {
	for _, m := range maps {
		_ = m.Unmap() // it was only read, so nothing can be lost
	}
}

func (o *opener) fill(ctx context.Context, set *tile.Set) error {
	*set = tile.Set{
		Shape: tile.ShapeOf(o.Nodes), Names: names.Table{Count: o.Nodes, FirstID: o.FirstID},
		Weighted: o.Weighted, Rules: graph.Rules(o.Rules), ReadWith: o.ReadWith,
	}
	if o.Names != idRange {
		batches, err := o.mapFile(ctx, storedir.Names, 1)
		if err != nil {
			return err
		}
		if err := mapNames(&set.Names, o.Names, batches[0]); err != nil {
			return damage(o.dir, storedir.Names, err)
		}
	}
	// Tiles are added file by file, so a count that the files do not bear out reserves nothing.
	for name, span := range parts(set.Shape) {
		batches, err := o.mapFile(ctx, name, span[1]-span[0])
		if err != nil {
			return err
		}
		set.Tiles = append(set.Tiles, make([]tile.Tile, len(batches)*tile.Colours)...)
		err = parallel.Each(ctx, o.threads, len(batches), func(_, i int) error {
			err := o.mapPartition(set.Partition(span[0]+i), batches[i])
			if err == nil {
				err = set.Adopt(span[0]+i, o.PackedSlots)
			}
			return damage(o.dir, name, err)
		})
		if err != nil {
			return err
		}
	}
	if near, far := set.Edges(); near+far != o.Edges {
		return damage(o.dir, storedir.Manifest, fmt.Errorf("it counts %d edges, but the parts have %d", o.Edges, near+far))
	}
	if o.PackedSlots {
		set.FindOwners()
	}
	return o.mapColumns(ctx, set)
}

func (o *opener) mapColumns(ctx context.Context, set *tile.Set) error {
	for i, described := range o.Columns {
		name := fmt.Sprintf(storedir.ColumnFormat, i)
		batches, err := o.mapFile(ctx, name, 1)
		if err != nil {
			return err
		}
		c, err := mapColumn(described, o.Nodes, batches[0])
		if err != nil {
			return damage(o.dir, name, err)
		}
		set.Columns = append(set.Columns, c)
	}
	return nil
}

// mapFile returns the buffers of each record batch, once the checksums hold.
func (o *opener) mapFile(ctx context.Context, name string, records int) ([][][]byte, error) {
	want := o.Files[name]
	content, err := mapWhole(filepath.Join(o.dir, name), want.Bytes)
	if err != nil {
		return nil, damage(o.dir, name, err)
	}
	o.maps = append(o.maps, content)
	err = parallel.Each(ctx, o.threads, (len(content)+chunkBytes-1)/chunkBytes, func(_, i int) error {
		if i >= len(want.Checksums) || checksum(0, content[i*chunkBytes:min((i+1)*chunkBytes, len(content))]) != want.Checksums[i] {
			return damage(o.dir, name, errChecksum)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	batches, err := buffersOf(content)
	if err == nil && len(batches) != records {
		err = errLayout
	}
	return batches, damage(o.dir, name, err)
}

func mapWhole(path string, size int64) (mmap.MMap, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if info.Size() != size || size == 0 {
		return nil, fmt.Errorf("it has %d bytes, and should have %d", info.Size(), size)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return mmap.Map(file, mmap.RDONLY, 0)
}
