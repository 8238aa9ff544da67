package table

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"
	"strings"

	"github.com/cockroachdb/pebble/v2"

	"github.com/rondo/rondo/crawl/internal/address"
	"github.com/rondo/rondo/crawl/internal/captured"
)

// A view reads a table, or a snapshot of one.
type view struct {
	reader pebble.Reader
	users  *users
	watch  *watch
}

// Get returns the cells of one row, in the order of their columns.
func (v view) Get(ctx context.Context, row string, q Query) (cells []Cell, err error) {
	if q.Row = row; row == "" {
		return nil, nil
	}
	err = v.each(ctx, q.keys(), q, func(c Cell) bool {
		cells = append(cells, c)
		return true
	})
	return cells, err
}

// Scan yields cells in the order of their rows, and then of their columns. It sees the table
// as it was when it began. An error comes last.
func (v view) Scan(ctx context.Context, q Query) iter.Seq2[Cell, error] {
	return func(yield func(Cell, error) bool) {
		stopped := false
		if err := v.each(ctx, q.keys(), q, func(c Cell) bool { stopped = !yield(c, nil); return !stopped }); err != nil && !stopped {
			yield(Cell{}, err)
		}
	}
}

// Find returns the rows that the table has of a URL: as it is typed, or else as a browser spells it.
// A folder's comes with that of its index.html.
func (v view) Find(ctx context.Context, url string) (rows []string, err error) {
	spelt, _ := address.Parse(url)
	for _, url := range slices.Compact([]string{url, spelt}) {
		spellings := []string{url}
		if index := url + "index.html"; address.WithoutIndex(index) == url {
			spellings = append(spellings, index)
		}
		for i := 0; i < len(spellings) && err == nil; i++ {
			// A revisit that waits has no cell.
			err = v.merge(ctx, rowSpan(Key(spellings[i])), append(cellGroups[:], captures), func(*pebble.Iterator) (bool, error) {
				rows = append(rows, Key(spellings[i]))
				return false, nil
			})
		}
		if rows != nil || err != nil {
			break
		}
	}
	return rows, err
}

func (v view) each(ctx context.Context, keys span, q Query, yield func(Cell) bool) error {
	if err := checkDomain(cmp.Or(q.Domain, "any")); err != nil {
		return err
	}
	first, end, urls := stampOf(q.Since, always), stampOf(q.At, forever), prefixOfURLs(q.Prefix)
	var place []byte // the latest row and column
	var cell Cell
	var left int
	return v.merge(ctx, keys, q.groups(), func(at *pebble.Iterator) (more bool, err error) {
		key := at.Key()[1:]
		when := stampAtEnd(key)
		if key = key[:len(key)-stampBytes-1]; !bytes.Equal(key, place) {
			row, column, _ := bytes.Cut(key, []byte{0})
			if place, left = append(place[:0], key...), 0; q.wants(column) && (urls == "" || strings.HasPrefix(URL(string(row)), urls)) {
				if left, cell.Column = max(1, q.Versions), string(column); cell.Row != string(row) {
					cell.Row = string(row)
				}
			}
		}
		if left == 0 || when > end || when < first {
			return true, nil
		}
		left--
		cell.Time = when.time()
		if cell.Value, cell.Gone, err = valueAt(at); err != nil || cell.Gone && q.Versions <= 1 {
			return err == nil, err
		}
		return yield(cell), nil
	})
}

func valueAt(at *pebble.Iterator) (value []byte, gone bool, _ error) {
	stored, err := at.ValueAndErr()
	switch {
	case err != nil:
		return nil, false, err
	case len(stored) == 0:
		return nil, false, captured.ErrDamaged
	case stored[0] != bodyCell:
		return bytes.Clone(stored[1:]), stored[0] == goneCell, nil
	}
	key := bytes.Clone(stored[1:])
	body, err := at.Clone(pebble.CloneOptions{IterOptions: &pebble.IterOptions{LowerBound: key, UpperBound: append(slices.Clip(key), 0)}})
	if err != nil {
		return nil, false, err
	}
	if err = captured.ErrDamaged; body.First() {
		value, err = expand(body.Value())
	}
	return value, false, errors.Join(err, body.Close())
}

// merge visits the keys of some groups in one order, and as they were at one moment.
func (v view) merge(ctx context.Context, keys span, groups []group, visit func(*pebble.Iterator) (more bool, _ error)) (err error) {
	leave, err := v.users.enter()
	if err != nil {
		return err
	}
	defer leave()
	var open []*pebble.Iterator
	defer func() { err = nameDamage(cmp.Or(err, v.watch.closeAll(open))) }()
	for _, g := range groups {
		var o pebble.IterOptions
		var next *pebble.Iterator
		if o.LowerBound, o.UpperBound = keys.in(g); open == nil {
			next, err = v.reader.NewIter(&o)
		} else {
			next, err = open[0].Clone(pebble.CloneOptions{IterOptions: &o})
		}
		if err != nil {
			return err
		}
		if open = append(open, next); !next.First() && next.Error() != nil {
			return next.Error()
		}
	}
	for more, steps := true, 0; more && err == nil; steps++ {
		least := leastOf(open)
		if steps%1024 == 0 && ctx.Err() != nil {
			return ctx.Err()
		} else if least == nil {
			return nil
		}
		if more, err = visit(least); more && err == nil && !least.Next() {
			err = least.Error()
		}
	}
	return err
}

func leastOf(open []*pebble.Iterator) (least *pebble.Iterator) {
	for _, at := range open {
		if at.Valid() && (least == nil || bytes.Compare(at.Key()[1:], least.Key()[1:]) < 0) {
			least = at
		}
	}
	return least
}
