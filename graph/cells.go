package graph

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/rondo/rondo/internal/assemble"
	"github.com/rondo/rondo/internal/names"
	"github.com/rondo/rondo/internal/segment"
	"github.com/rondo/rondo/internal/tile"
)

func (t *Batch) setCell(name []byte, column segment.Topic, value []byte) {
	cells := t.columns[column]
	if cells == nil {
		cells = new(notes)
		t.enter(texts)
		t.columns[column] = cells
		t.leave()
	}
	cells.add(t, name, value)
}

// listColumns returns the columns in the order of their names.
func listColumns(batches []*Batch) (columns []segment.Topic, _ error) {
	for _, batch := range batches {
		columns = slices.AppendSeq(columns, maps.Keys(batch.columns))
	}
	slices.SortFunc(columns, func(a, b segment.Topic) int {
		return cmp.Or(cmp.Compare(a.Column, b.Column), cmp.Compare(a.Kind, b.Kind))
	})
	columns = slices.Compact(columns)
	for i, c := range columns {
		switch {
		case !utf8.ValidString(c.Column): // a store could not keep it
			return nil, fmt.Errorf("the name of the column %q is not UTF-8", c.Column)
		case i > 0 && c.Column == columns[i-1].Column:
			return nil, fmt.Errorf("the column %q has both text and integers; give it one kind", c.Column)
		}
	}
	return columns, nil
}

func makeColumns(ctx context.Context, topics []segment.Topic, numbers *numbering, batches []*Batch) (columns []tile.Column, _ error) {
	for _, topic := range topics {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		var parts []*notes
		for _, batch := range batches {
			if cells := batch.columns[topic]; cells != nil {
				parts = append(parts, cells)
			}
			delete(batch.columns, topic)
		}
		valueOf, err := valuesByNode(topic.Column, numbers, parts)
		if err != nil {
			return nil, err
		}
		columns = append(columns, flatten(topic, numbers.names.Count, valueOf))
	}
	return columns, nil
}

// valuesByNode returns a function that gives nil for a node with no value.
func valuesByNode(column string, numbers *numbering, parts []*notes) (func(node int) []byte, error) {
	type place struct{ part, cell uint32 } // parts count from 1
	places := make([]place, numbers.names.Count)
	valueOf := func(node int) []byte {
		if p := places[node]; p.part > 0 {
			return parts[p.part-1].values.at(int(p.cell))
		}
		return nil
	}
	for part, c := range parts {
		for cell, key := range c.keys {
			node := int(numbers.nodeOf[texts][key])
			if value := c.values.at(cell); places[node].part > 0 && !bytes.Equal(valueOf(node), value) {
				return nil, assemble.TwoValues(column, numbers.names.Append(nil, node), valueOf(node), value)
			}
			places[node] = place{uint32(part + 1), uint32(cell)}
		}
	}
	return valueOf, nil
}

func flatten(topic segment.Topic, nodes int, valueOf func(node int) []byte) tile.Column {
	c := tile.Column{Name: topic.Column}
	if topic.Kind == segment.IntegerCell {
		c.Integers = make([]int64, nodes)
		for node := range nodes {
			c.Integers[node], _ = names.ParseID(valueOf(node))
		}
		return c
	}
	c.Starts = make([]int64, nodes+1)
	for node := range nodes {
		c.Starts[node+1] = c.Starts[node] + int64(len(valueOf(node)))
	}
	c.Text = make([]byte, c.Starts[nodes])
	for node := range nodes {
		copy(c.Text[c.Starts[node]:], valueOf(node))
	}
	return c
}
