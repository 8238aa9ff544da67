package store

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"

	"github.com/apache/arrow/go/v15/arrow"
	"github.com/apache/arrow/go/v15/arrow/ipc"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/output"
	"github.com/rondo/rondo/internal/paged"
	"github.com/rondo/rondo/internal/storedir"
	"github.com/rondo/rondo/internal/tile"
)

// Write makes a store of g in the folder path, which appears whole or not at
// all. It replaces an older store, and nothing else.
func Write(ctx context.Context, path string, g *graph.Graph) error {
	defer runtime.KeepAlive(g)
	if err := storedir.CheckPlace(path); err != nil {
		return err
	}
	set := tile.Of(g)
	return output.WriteFolder(path, func(create output.Creator) error {
		m := &manifest{
			Nodes: set.Nodes, Edges: g.Edges(), Weighted: set.Weighted, Rules: rules(set.Rules), ReadWith: set.ReadWith,
			FirstID: set.Names.FirstID, PartitionShift: tile.ShapeOf(set.Nodes).Shift, PackedSlots: set.Owners != nil,
			LostWeights: set.HasLostWeights(),
			Files:       map[string]fileSums{},
		}
		table, err := set.Names.Fetched()
		if err != nil {
			return err
		}
		var names arrow.Record
		if m.Names, names = namesRecord(table); names != nil {
			if err := m.writeFile(ctx, create, storedir.Names, table.Outside, 1, only(names)); err != nil {
				return err
			}
		}
		for i, c := range set.Columns {
			if c, err = c.Fetched(); err != nil {
				return err
			}
			described, values := columnRecord(c)
			m.Columns = append(m.Columns, described)
			if err := m.writeFile(ctx, create, fmt.Sprintf(storedir.ColumnFormat, i), c.Outside, 1, only(values)); err != nil {
				return err
			}
		}
		room := map[string][]byte{}
		for name, span := range parts(set.Shape) {
			partition := func(i int) (r arrow.Record, err error) {
				err = set.Visit(span[0]+i, func(tiles []tile.Tile) { r = m.partitionRecord(tiles, room) })
				return r, err
			}
			if err := m.writeFile(ctx, create, name, nil, span[1]-span[0], partition); err != nil {
				return err
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		return create(storedir.Manifest, m.encode) // last, since nothing opens without it
	})
}

func only(r arrow.Record) func(int) (arrow.Record, error) {
	return func(int) (arrow.Record, error) { return r, nil }
}

// writeFile drops the pages of the records that lie in outside, which may be nil.
func (m *manifest) writeFile(ctx context.Context, create output.Creator, name string, outside *paged.File, records int, record func(int) (arrow.Record, error)) error {
	return create(name, func(file io.Writer) error {
		var sums fileSums
		buffered := bufio.NewWriterSize(file, 1<<16)
		next, err := record(0)
		if err != nil {
			return err
		}
		w, err := ipc.NewFileWriter(counted{piecewise{ctx, io.MultiWriter(buffered, &sums), outside}, &sums.Bytes}, ipc.WithSchema(next.Schema()))
		for i := 0; i < records && err == nil; i++ {
			if i > 0 {
				if next, err = record(i); err != nil {
					return err
				}
			}
			err = errors.Join(w.Write(next), ctx.Err())
		}
		if err == nil {
			err = errors.Join(w.Close(), buffered.Flush())
		}
		m.Files[name] = sums
		return cmp.Or(buffered.Flush(), err) // the file's own fault, without Arrow's words round it
	})
}

// piecewise cuts up what Arrow's writer hands it, which can be all of a graph's names.
type piecewise struct {
	ctx     context.Context
	to      io.Writer
	outside *paged.File
}

func (p piecewise) Write(data []byte) (written int, _ error) {
	for piece := range slices.Chunk(data, paged.Reach) {
		n, err := p.to.Write(piece)
		paged.SpanOf(p.outside, piece).Drop()
		if written += n; err != nil || p.ctx.Err() != nil {
			return written, cmp.Or(err, p.ctx.Err())
		}
	}
	return written, nil
}

// counted answers Arrow's writer, which seeks only to learn where it is.
type counted struct {
	io.Writer
	bytes *int64
}

func (c counted) Seek(offset int64, whence int) (int64, error) {
	if offset != 0 || whence != io.SeekCurrent {
		return 0, errors.ErrUnsupported
	}
	return *c.bytes, nil
}
