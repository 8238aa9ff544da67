package store

import (
	"context"
	"slices"
	"sync"

	"github.com/apache/arrow/go/v15/arrow"

	"github.com/rondo/rondo/internal/names"
	"github.com/rondo/rondo/internal/paged"
	"github.com/rondo/rondo/internal/tile"
)

// A nodeColumn describes a file of one value for each node.
type nodeColumn struct {
	Name string     `json:"name"`
	Kind columnKind `json:"kind"`
}

type columnKind string

const (
	textKind    columnKind = "text"
	integerKind columnKind = "integer"
)

var kindOfNames = map[nameForm]columnKind{idList: integerKind, integerText: textKind, anyText: textKind}

func columnRecord(c tile.Column) (nodeColumn, arrow.Record) {
	if c.Starts != nil {
		return nodeColumn{c.Name, textKind}, textRecord(c.Name, c.Starts, c.Text)
	}
	return nodeColumn{c.Name, integerKind}, integerRecord(c.Name, c.Integers)
}

// column returns one that is open or, on demand, a stand-in.
func (o *opener) column(ctx context.Context, name string, described nodeColumn) (tile.Column, error) {
	if !paged.IsOnDemand(o.budget) {
		return o.openColumn(ctx, name, described)
	}
	return tile.Column{Name: described.Name, Fetch: sync.OnceValues(func() (tile.Column, error) {
		o.opening.Lock()
		defer o.opening.Unlock()
		return o.openColumn(ctx, name, described)
	})}, nil
}

// fillNames makes a table of a column, or a stand-in of a stand-in.
func (o *opener) fillNames(t *names.Table, c tile.Column) {
	t.Count, t.IDs, t.Text, t.Starts, t.Outside, t.Numeric = o.Nodes, c.Integers, c.Text, c.Starts, c.Outside, o.Names == integerText
	if c.Fetch != nil {
		t.Fetch = sync.OnceValues(func() (*names.Table, error) {
			table := new(names.Table)
			fetched, err := c.Fetch()
			o.fillNames(table, fetched)
			return table, err
		})
	}
}

// openColumn serves the names too.
func (o *opener) openColumn(ctx context.Context, name string, described nodeColumn) (tile.Column, error) {
	f, err := o.mapFile(ctx, name, 1)
	if err == nil {
		err = o.fetchAll(ctx, f)
	}
	if err != nil {
		return tile.Column{}, err
	}
	if size := int64(len(f.content)); o.tight && size <= o.listRoom {
		o.listRoom -= size
		if err := f.copyToHeap(); err != nil {
			return tile.Column{}, err
		}
	}
	c, err := mapColumn(described, o.Nodes, f)
	if err != nil {
		return c, f.damage(err)
	}
	if o.tight {
		c.Outside = f.mapped
	}
	o.leave(f)
	// Each piece of the starts ends with the first of the next.
	const pieceRows = 1 << 16
	var ends []int
	for row := 0; row < len(c.Starts); row += pieceRows {
		ends = append(ends, min(f.batches[0].body+8*(row+pieceRows), len(f.content)))
	}
	return c, o.check(ctx, f, ends, func(i int) error {
		if piece := c.Starts[i*pieceRows:]; !slices.IsSorted(piece[:min(pieceRows+1, len(piece))]) {
			return errLayout
		}
		return nil
	})
}

// mapColumn leaves it to be checked that the starts ascend.
func mapColumn(described nodeColumn, nodes int, f *file) (c tile.Column, _ error) {
	buffers, err := f.batches[0].buffers(f.content)
	switch c.Name = described.Name; {
	case err != nil:
		return c, err
	case described.Kind == integerKind && len(buffers) == 2 && len(buffers[1])/8 >= nodes:
		c.Integers = paged.View[int64](buffers[1])[:nodes]
		return c, nil
	case described.Kind == textKind && len(buffers) == 3 && len(buffers[1])/8 > nodes:
		c.Starts = paged.View[int64](buffers[1])[:nodes+1]
		if end := c.Starts[nodes]; c.Starts[0] >= 0 && end >= 0 && end <= int64(len(buffers[2])) {
			c.Text = buffers[2][:end]
			return c, nil
		}
	}
	return c, errLayout
}

func textRecord(title string, starts []int64, text []byte) arrow.Record {
	return record([]string{title}, column(arrow.BinaryTypes.LargeBinary, len(starts)-1, nil, paged.View[byte](starts), text))
}

func integerRecord(title string, integers []int64) arrow.Record {
	return record([]string{title}, column(arrow.PrimitiveTypes.Int64, len(integers), nil, paged.View[byte](integers)))
}
