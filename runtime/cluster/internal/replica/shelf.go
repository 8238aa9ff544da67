package replica

import (
	"cmp"
	"context"

	"github.com/rondo/rondo/internal/checkpoint"
	"github.com/rondo/rondo/internal/shuffle"
	"github.com/rondo/rondo/runtime"
)

// A shelf holds the records that outlast their task, in memory or in temporary files.
type shelf struct {
	*shuffle.Store
	// mergeBytes is for each reader.
	mergeBytes int
}

func newShelf(setup Setup) *shelf {
	const ample = 256 << 20
	memory := min(cmp.Or(setup.Request.Memory/16, ample), ample)
	create := func() (shuffle.File, error) { return runtime.Folder(setup.Temp).CreateTemp() }
	return &shelf{&shuffle.Store{Memory: memory, Create: create}, int(max(memory/int64(max(1, setup.Slots))/2, 1<<20))}
}

func (s *shelf) merge(ctx context.Context, runs []shuffle.Run, keys runtime.Range) (runtime.Cursor, error) {
	cursor, err := s.Merge(ctx, runs, shuffle.Range(keys), s.mergeBytes)
	if err != nil {
		return nil, err
	}
	return cursor, nil
}

// A bundle is lists of records. One goroutine adds them, and then many may read.
type bundle struct {
	spool *shuffle.Spool
	// lists has one run for each, or none if it is empty.
	lists [][]shuffle.Run
}

func (s *shelf) newBundle() *bundle { return &bundle{spool: s.NewSpool()} }

// add takes the merged records of some tasks.
func (b *bundle) add(ctx context.Context, from runtime.Output, first, end int) error {
	cursor, err := from.Read(ctx, first, end, runtime.Range{})
	if err != nil {
		return err
	}
	var w shuffle.Writer
	w.Start(b.spool)
	for err == nil && cursor.Next() {
		err = w.Add(cursor.Record())
	}
	if err = cmp.Or(err, cursor.Close()); err != nil {
		return err
	}
	runs, err := w.Finish(nil)
	b.lists = append(b.lists, runs)
	return err
}

// read takes a list from a stream or a file.
func (b *bundle) read(in *checkpoint.Reader) ([]shuffle.Run, error) { return b.spool.Copy(in, nil) }

func (b *bundle) close() { b.spool.Close() }

func (s *shelf) write(ctx context.Context, w *checkpoint.Writer, runs []shuffle.Run, keys runtime.Range) error {
	cursor, err := s.merge(ctx, runs, keys)
	if err != nil {
		return err
	}
	return w.Records(cursor)
}
