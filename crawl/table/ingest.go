package table

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/cockroachdb/pebble/v2/objstorage/objstorageprovider"
	"github.com/cockroachdb/pebble/v2/sstable"
	"github.com/cockroachdb/pebble/v2/vfs"

	"github.com/rondo/rondo/crawl/internal/captured"
	"github.com/rondo/rondo/internal/parallel"
	"github.com/rondo/rondo/iterate"
)

// A writer makes bulk changes. A job sorts each, and Pebble takes it in as whole files, all or none.
type writer struct {
	*Table
	ctx context.Context
	on  iterate.Executor
}

// runWhole fails where an executor has skipped a record, which is for a crawl's files and never for the table's own.
func runWhole[In, K, V any](w *writer, job captured.Job[string, In, K, V], records iterate.Source[string, In]) (*iterate.Pairs[K, V], error) {
	pairs, err := job.Run(w.ctx, records, w.on)
	if err == nil && pairs.Counters["skipped_records"] > 0 {
		pairs.Close()
		return nil, errors.New("the change was not finished, since none of a table's own records may be skipped")
	}
	return pairs, err
}

// changes are those that follow from one record. Ascending keys in one row of
// one group go through the sort as one run, so no other record's may lie between them.
type changes struct {
	out         *iterate.Emitter[[]byte, []byte]
	first, last []byte
	run         []byte
}

const mostRunBytes = 256 << 10

// set copies both. An empty value is not stored, and removes the key.
func (c *changes) set(key, value []byte) {
	if len(value) <= mostRunBytes {
		c.add(key, value, false)
		return
	}
	// A page's links may be more than one record can hold. Pieces under one key stay together, and in order.
	for at := 0; at < len(value); at += mostRunBytes {
		c.flush()
		c.add(key, value[at:min(at+mostRunBytes, len(value))], at > 0)
	}
}

func (c *changes) add(key, value []byte, goesOn bool) {
	shared := 0
	for shared < min(len(key), len(c.last)) && key[shared] == c.last[shared] {
		shared++
	}
	if len(c.run) > mostRunBytes || bytes.IndexByte(key[:shared], 0) < 0 {
		c.flush()
	}
	if len(c.run) == 0 {
		c.first, shared = append(c.first[:0], key...), len(key)
	}
	head := uint64(shared) << 1
	if goesOn {
		head |= 1
	}
	c.run = captured.AppendText(captured.AppendText(binary.AppendUvarint(c.run, head), key[shared:]), value)
	c.last = append(c.last[:0], key...)
}

// setAlone is for a key among those of other records.
func (c *changes) setAlone(key, value []byte) {
	c.flush()
	c.set(key, value)
	c.flush()
}

func (c *changes) flush() {
	if len(c.run) > 0 {
		c.out.Emit(c.first, c.run)
	}
	c.run = c.run[:0]
}

func ingest[V any](w *writer, name string, records iterate.Source[string, V], change func(key string, record V, out *changes) error) error {
	const partitions = 8
	spare := newPool(func() *changes { return new(changes) })
	sorted, err := runWhole(w, iterate.Job[string, V, []byte, []byte, []byte]{
		Name: name, Partition: iterate.ByRange[[]byte](partitions),
		Map: func(key string, record V, out *iterate.Emitter[[]byte, []byte]) error {
			c := spare.take()
			defer spare.give(c)
			c.out, c.run = out, c.run[:0]
			err := change(key, record, c)
			c.flush()
			return err
		},
	}, records)
	if err != nil {
		return err
	}
	defer sorted.Close()

	dir, paths := w.folder.sortedDir(), make([][]string, sorted.Partitions())
	defer w.folder.RemoveAll(dir) //nolint:errcheck // The next Open removes what is left.
	if err := w.folder.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	err = parallel.Each(w.ctx, 0, len(paths), func(_, p int) error {
		f := &sortedFiles{Table: w.Table, stem: w.folder.PathJoin(dir, fmt.Sprint(p))}
		err := errors.Join(sorted.EachIn(w.ctx, p, f.addRun), f.writePending(), f.endFile())
		paths[p] = f.paths
		return err
	})
	if all := slices.Concat(paths...); err == nil && len(all) > 0 {
		err = w.watch.await(func() error { return w.db.Ingest(context.WithoutCancel(w.ctx), all) })
	}
	return err
}

// sortedFiles has one group in each file, so that a change to one leaves the others' files alone.
type sortedFiles struct {
	*Table
	stem  string
	paths []string
	file  *sstable.Writer
	group byte
	bytes int
	// These wait, since the same key may come again.
	key, value, next []byte
}

func (f *sortedFiles) addRun(first, run []byte) (err error) {
	number := func() int {
		n, size := binary.Uvarint(run)
		run = run[size:]
		return int(n)
	}
	text := func() []byte {
		size := number()
		text := run[:size]
		run = run[size:]
		return text
	}
	for f.next = append(f.next[:0], first...); len(run) > 0 && err == nil; {
		head := number()
		if f.next = append(f.next[:head>>1], text()...); !bytes.Equal(f.next, f.key) {
			err = f.writePending()
		}
		if goesOn := head&1 == 1; !goesOn {
			f.value = f.value[:0]
		}
		f.key, f.value = append(f.key[:0], f.next...), append(f.value, text()...)
	}
	return err
}

func (f *sortedFiles) writePending() error {
	const fileBytes = 128 << 20
	key := f.key
	if f.key = f.key[:0]; len(key) == 0 {
		return nil
	}
	if f.file == nil || f.group != key[0] || f.bytes > fileBytes {
		if err := f.endFile(); err != nil {
			return err
		}
		path := fmt.Sprintf("%s-%d.sst", f.stem, len(f.paths))
		file, err := f.folder.Create(path, vfs.WriteCategoryUnspecified)
		if err != nil {
			return err
		}
		f.file = sstable.NewWriter(objstorageprovider.NewFileWritable(file), f.options.MakeWriterOptions(0, f.db.TableFormat()))
		f.paths, f.group, f.bytes = append(f.paths, path), key[0], 0
	}
	if f.bytes += len(key) + len(f.value); len(f.value) == 0 {
		return f.file.Delete(key)
	}
	return f.file.Set(key, f.value)
}

func (f *sortedFiles) endFile() error {
	file := f.file
	if f.file = nil; file == nil {
		return nil
	}
	return file.Close()
}
