package table

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/cockroachdb/pebble/v2"

	"github.com/rondo/rondo/iterate"
)

// Keep says what [Table.Prune] leaves: all that either of its fields does.
type Keep struct {
	// Versions, unless 0, keeps so many of each page's latest captures, and of each other column's cells.
	Versions int
	// Since, unless zero, keeps those from that time on. By itself, it drops a page that has not been captured since.
	Since time.Time
}

// Prune removes old versions for good, and counts the captures among them.
func (t *Table) Prune(ctx context.Context, keep Keep, on iterate.Executor) (removed int64, _ error) {
	if keep.Versions < 0 || keep.Versions == 0 && keep.Since.IsZero() {
		return 0, errors.New("pruning must keep at least one version, or those since a time")
	} else if keep.Versions == 0 && keep.Since.After(time.Now()) {
		return 0, errors.New("that time is yet to come, so pruning would leave nothing")
	}
	since := stampOf(keep.Since, forever)
	err := t.change(ctx, on, func(w *writer) (err error) {
		removed, err = w.removeCaptures(span{}, func(f *facts, row string) stamp {
			switch versions := f.storedVersions(row); {
			case keep.Versions == 0:
				return since
			case keep.Versions <= len(versions):
				return min(since, versions[keep.Versions-1].at())
			}
			return always
		})
		if err == nil {
			err = w.removeOldCells(keep.Versions, since)
		}
		return w.compactUnless(err)
	})
	return removed, err
}

// Delete removes rows for good: all their cells, and the anchors that they gave to others. Other pages' links to them stay.
// It counts the captures that it has removed.
func (t *Table) Delete(ctx context.Context, on iterate.Executor, rows ...string) (removed int64, _ error) {
	var spans []span
	for _, row := range rows {
		spans = append(spans, rowSpan(row))
	}
	return t.deleteSpans(ctx, on, spans...)
}

// DeleteDomain is [Table.Delete] for all rows of a host, such as "example.org", and of its subdomains.
func (t *Table) DeleteDomain(ctx context.Context, on iterate.Executor, domain string) (removed int64, _ error) {
	if err := checkDomain(domain); err != nil {
		return 0, err
	}
	return t.deleteSpans(ctx, on, domainSpan(domain))
}

func (t *Table) deleteSpans(ctx context.Context, on iterate.Executor, spans ...span) (removed int64, _ error) {
	err := t.change(ctx, on, func(w *writer) (err error) {
		for i := 0; i < len(spans) && err == nil; i++ {
			var more int64
			more, err = w.deleteSpan(spans[i])
			removed += more
		}
		return w.compactUnless(err)
	})
	return removed, err
}

func (w *writer) deleteSpan(rows span) (removed int64, err error) {
	removed, err = w.removeCaptures(rows, func(_ *facts, row string) stamp {
		if rows.has(row + "\x00") {
			return forever
		}
		return always
	})
	batch := w.db.NewBatch()
	for _, g := range cellGroups {
		lower, upper := rows.in(g)
		err = cmp.Or(err, batch.DeleteRange(lower, upper, nil))
	}
	if err != nil {
		return 0, err
	}
	return removed, w.watch.await(func() error { return batch.Commit(pebble.Sync) })
}

// compactUnless rewrites the files that hold what was removed.
func (w *writer) compactUnless(err error) error {
	if err != nil {
		return err
	}
	return w.watch.await(func() error { return w.db.Compact(w.ctx, []byte{0}, []byte{0xff}, false) })
}

// A cutoff returns the time from which a row's captures stay.
type cutoff func(f *facts, row string) stamp

func (w *writer) removeCaptures(within span, keptFrom cutoff) (removed int64, _ error) {
	rows := firstKeys(w.view, within, captures, func([]byte) bool { return true }, func([]byte) (bool, error) { return true, nil })
	if err := w.rescueRevisits(rows, keptFrom); err != nil {
		return 0, err
	}
	l := w.newLender()
	defer l.close()
	var count atomic.Int64
	err := ingest(w, "removing", rows, func(row string, _ bool, out *changes) error {
		return l.lend(func(f *facts) {
			from := keptFrom(f, row)
			if going := len(f.capturesBefore(row, from)); going > 0 {
				count.Add(int64(going))
				f.derive(row, from, out)
			}
		})
	})
	return count.Load(), err
}

func (f *facts) capturesBefore(row string, at stamp) []kept {
	all := f.capturesOf(row)
	for len(all) > 0 && stamp(all[0].Date) >= at {
		all = all[1:]
	}
	return all
}

// removeOldCells is for ranks, and for cells of your own. Those of captures have gone with them.
func (w *writer) removeOldCells(versions int, since stamp) error {
	old := spanSource[[]byte]{w.view, span{}, cellGroups[:], func(ctx context.Context, rows span, feed *iterate.Feed[string, []byte]) error {
		var column []byte
		later := 0
		return w.merge(ctx, rows, cellGroups[:], func(at *pebble.Iterator) (bool, error) {
			key := at.Key()
			if later++; !bytes.Equal(column, key[:len(key)-stampBytes]) {
				column, later = append(column[:0], key[:len(key)-stampBytes]...), 0
			}
			if later < versions || stampAtEnd(key) >= since {
				return true, nil
			}
			return true, feed.Put("", key)
		})
	}}
	return ingest(w, "removing", old, func(_ string, key []byte, out *changes) error {
		out.set(key, nil)
		return nil
	})
}
