package table

import (
	"bytes"
	"cmp"
	"context"
	"time"

	"github.com/cockroachdb/pebble/v2"

	"github.com/rondo/rondo/iterate"
)

// Source gives a key/value job the cells that [Table.Scan] would, each under its row. Its splits are ranges
// of rows, which depend only on the table's content. If anything may write meanwhile, take it from a snapshot.
func (v view) Source(q Query) iterate.Source[string, Cell] {
	return spanSource[Cell]{v, q.keys(), q.groups(), func(ctx context.Context, rows span, feed *iterate.Feed[string, Cell]) (refusal error) {
		err := v.each(ctx, rows, q, func(c Cell) bool { refusal = feed.Put(c.Row, c); return refusal == nil })
		return cmp.Or(refusal, err)
	}}
}

// Write stores cells, such as the result of a job, each in the row that is its key: all of them, or none. The
// zero time is that of the call. Of cells in one row and column at one time, the last counts.
func (t *Table) Write(ctx context.Context, cells iterate.Source[string, Cell], on iterate.Executor) error {
	now := stampOf(time.Now(), 0)
	return t.change(ctx, on, func(w *writer) error {
		return ingest(w, "writing", cells, func(row string, c Cell, out *changes) error {
			c.Row = row
			key, value, err := c.encode(now)
			if err == nil {
				out.set(key, value)
			}
			return err
		})
	})
}

// A spanSource cuts some rows into splits with about as many keys each.
type spanSource[V any] struct {
	view
	rows   span
	groups []group
	read   func(ctx context.Context, rows span, feed *iterate.Feed[string, V]) error
}

func (s spanSource[V]) Splits(ctx context.Context) (splits []iterate.Split[string, V], _ error) {
	const keysInSplit = 1 << 15
	from, keys := s.rows.from, 0
	add := func(end string) {
		rows := span{from, end}
		splits = append(splits, iterate.Split[string, V]{Name: "the table", Read: func(ctx context.Context, feed *iterate.Feed[string, V]) error {
			return s.read(ctx, rows, feed)
		}})
		from, keys = end, 0
	}
	var last []byte
	err := s.merge(ctx, s.rows, s.groups, func(at *pebble.Iterator) (bool, error) {
		// Splits grow, so that a huge table still has a bounded number.
		if keys++; keys >= keysInSplit*(1+len(splits)/64) {
			row := rowOf(at.Key())
			if last == nil {
				last = bytes.Clone(row)
			} else if !bytes.Equal(row, last) {
				add(string(row))
				last = nil
			}
		}
		return true, nil
	})
	add(s.rows.end)
	return splits, err
}

func rowOf(key []byte) []byte {
	row, _, _ := bytes.Cut(key[1:], []byte{0})
	return row
}

// firstKeys is a source of the rows of a group, each with the value of the first key that it wants.
func firstKeys[V any](v view, rows span, g group, wants func(key []byte) bool, decode func(value []byte) (V, error)) iterate.Source[string, V] {
	return spanSource[V]{v, rows, []group{g}, func(ctx context.Context, rows span, feed *iterate.Feed[string, V]) error {
		last := "\x00"
		return v.merge(ctx, rows, []group{g}, func(at *pebble.Iterator) (bool, error) {
			if string(rowOf(at.Key())) == last || !wants(at.Key()) {
				return true, nil
			}
			last = string(rowOf(at.Key()))
			stored, err := at.ValueAndErr()
			var value V
			if err == nil {
				value, err = decode(stored)
			}
			if err == nil {
				err = feed.Put(last, value)
			}
			return true, err
		})
	}}
}
