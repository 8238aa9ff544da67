package graph

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rondo/rondo/internal/names"
	"github.com/rondo/rondo/internal/tile"
)

type columnKey struct {
	name     string
	integers bool
}

// cells are the values that one Batch has set in one column. Integers are in decimal.
type cells struct {
	nodes  nodeList
	values nameList
}

func (t *Batch) setCell(name []byte, column columnKey, value []byte) {
	c := t.columns[column]
	if c == nil {
		c = new(cells)
		t.columns[column] = c
	}
	c.nodes.add(t, name)
	c.values.add(value)
}

// makeColumns returns the columns in the order of their names.
func makeColumns(ctx context.Context, numbers *numbering, batches []*Batch) ([]tile.Column, error) {
	parts := map[columnKey][]*cells{}
	for _, batch := range batches {
		for key, c := range batch.columns {
			parts[key] = append(parts[key], c)
		}
		clear(batch.columns)
	}
	var columns []tile.Column
	for _, key := range slices.SortedFunc(maps.Keys(parts), func(a, b columnKey) int { return strings.Compare(a.name, b.name) }) {
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case !utf8.ValidString(key.name): // a store could not keep it
			return nil, fmt.Errorf("the name of the column %q is not UTF-8", key.name)
		case parts[columnKey{key.name, !key.integers}] != nil:
			return nil, fmt.Errorf("the column %q has both text and integers; give it one kind", key.name)
		}
		valueOf, err := valuesByNode(numbers, parts[key])
		if err != nil {
			return nil, fmt.Errorf("the column %q: %w", key.name, err)
		}
		columns = append(columns, flatten(key, numbers.names.Count, valueOf))
		delete(parts, key)
	}
	return columns, nil
}

// valuesByNode returns a function that gives nil for a node with no value.
func valuesByNode(numbers *numbering, parts []*cells) (func(node int) []byte, error) {
	type place struct{ part, cell uint32 } // parts count from 1
	places := make([]place, numbers.names.Count)
	valueOf := func(node int) []byte {
		if p := places[node]; p.part > 0 {
			return parts[p.part-1].values.at(int(p.cell))
		}
		return nil
	}
	for part, c := range parts {
		for cell, key := range c.nodes.keys {
			node := int(numbers.nodeOf[texts][key])
			if value := c.values.at(cell); places[node].part > 0 && !bytes.Equal(valueOf(node), value) {
				return nil, fmt.Errorf("the node %q has both %q and %q; set only one", numbers.names.Append(nil, node), valueOf(node), value)
			}
			places[node] = place{uint32(part + 1), uint32(cell)}
		}
	}
	return valueOf, nil
}

func flatten(key columnKey, nodes int, valueOf func(node int) []byte) tile.Column {
	c := tile.Column{Name: key.name}
	if key.integers {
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
