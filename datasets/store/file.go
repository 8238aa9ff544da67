package store

import (
	"context"
	"fmt"
	"io"
	"os"
	"runtime"
	"sync"

	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/paged"
	"github.com/rondo/rondo/internal/parallel"
)

// A file is one of a store's Arrow files, whose checksums are still to be checked.
type file struct {
	dir, name string
	mapped    *paged.File // nil once content is a copy on the heap
	content   []byte
	batches   []batch
	sums      []uint32
	chunks    []chunk
	onDemand  bool

	origin io.ReaderAt
	// copy is what is mapped if the origin cannot be. It has only the chunks that are held.
	copy  *paged.Temp
	rooms *sync.Pool // for a chunk on its way there
}

func (f *file) damage(err error) error { return damage(f.dir, f.name, err) }

// mapFile reads only the footer.
func (o *opener) mapFile(ctx context.Context, name string, records int) (*file, error) {
	f := &file{dir: o.dir, name: name, sums: o.Files[name].Checksums, onDemand: paged.IsOnDemand(o.budget), rooms: &o.rooms}
	if err := f.open(ctx, o.Files[name].Bytes, o.budget.Temp); err != nil {
		return nil, err
	}
	*o.maps = append(*o.maps, f.mapped)
	f.content = f.mapped.Bytes
	_, chunks := chunksOf(0, len(f.content))
	f.chunks = make([]chunk, chunks)

	before := max(0, len(f.content)-peekBytes)
	tail, err := f.peek(before, len(f.content))
	if err != nil {
		return nil, err
	}
	if f.batches, err = batchesOf(tail, before); err == nil && len(f.batches) != records {
		err = errLayout
	}
	return f, f.damage(err)
}

func (f *file) open(ctx context.Context, size int64, temp string) error {
	system, path := files.Of(ctx), files.Join(f.dir, f.name)
	info, err := system.Stat(ctx, path)
	if err != nil {
		return f.damage(err)
	}
	if info.Size() != size || size == 0 {
		return f.damage(fmt.Errorf("it has %d bytes, and should have %d", info.Size(), size))
	}
	origin, err := system.Open(ctx, path)
	if err != nil {
		return f.damage(err)
	}
	f.origin = origin
	if local, ok := origin.(*os.File); ok {
		f.mapped, err = paged.Map(local)
		return f.damage(err)
	}
	runtime.AddCleanup(f, func(origin files.File) { _ = origin.Close() }, origin)
	if f.copy, err = paged.CreateTemp(temp); err != nil {
		return err
	}
	if err = f.copy.Grow(size); err == nil {
		f.mapped, err = f.copy.Map()
	}
	return err
}

// fetchAll is for a file that is read before it is checked.
func (o *opener) fetchAll(ctx context.Context, f *file) error {
	if f.copy == nil {
		return nil
	}
	return parallel.Each(ctx, min(o.streams, parallel.Threads(o.threads)), len(f.chunks), func(_, i int) error { return f.holdChunk(i) })
}

func (f *file) copyToHeap() error {
	content := make([]byte, len(f.content))
	err := paged.SpanOf(f.mapped, f.content).Read(content)
	f.mapped, f.content = nil, content
	return err
}

// leave drops a file's pages, unless all the store may stay.
func (o *opener) leave(f *file) {
	if o.tight || f.onDemand {
		paged.SpanOf(f.mapped, f.content).Drop()
	}
}

// check goes through a file once, a step at a time. In each it tests the
// checksums, and then calls use for the pieces that they cover, which are still
// in memory. The pieces are given by their ends, which ascend.
func (o *opener) check(ctx context.Context, f *file, ends []int, use func(piece int) error) error {
	for chunk, piece := 0, 0; chunk < len(f.chunks); {
		step := min(o.stepChunks, len(f.chunks)-chunk)
		err := parallel.Each(ctx, o.threads, step, func(_, i int) error { return f.holdChunk(chunk + i) })
		if err != nil {
			return err
		}
		chunk += step
		covered := 0
		for piece+covered < len(ends) && ends[piece+covered] <= chunk*chunkBytes {
			covered++
		}
		err = parallel.Each(ctx, o.threads, covered, func(_, i int) error { return f.damage(use(piece + i)) })
		if err != nil {
			return err
		}
		piece += covered
		o.leave(f)
	}
	return nil
}
