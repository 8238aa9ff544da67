package table

import (
	"context"
	"iter"
	"sync"
	"sync/atomic"
	"time"

	"github.com/klauspost/compress/zstd"

	"github.com/rondo/rondo/crawl"
	"github.com/rondo/rondo/crawl/internal/captured"
	"github.com/rondo/rondo/crawl/internal/fetch"
	"github.com/rondo/rondo/internal/seam"
	"github.com/rondo/rondo/iterate"
)

// AddOptions say how crawls are added.
type AddOptions struct {
	// Crawl says how the files are read, and where the jobs run. Its rules apply only when the table is read.
	Crawl crawl.Options
	// Date is for captures that have none, as those of a folder or an export.
	Date time.Time
	// Contents keeps each page's HTML.
	Contents bool
}

// Added is the account of an [Table.Add].
type Added struct {
	// Captures counts those of the inputs, whether or not the table had them already.
	Captures int64
	// Waiting counts the revisits of those URLs whose original has not come yet.
	Waiting int64
	// LeftOut has the other records, by reason.
	LeftOut  map[string]int64
	Warnings []string
}

// Add stores the captures of a crawl. The table depends only on the set of all that were added,
// never on their order. If it fails or is cut short, calling it again completes it.
func (t *Table) Add(ctx context.Context, paths []string, o AddOptions) (added Added, _ error) {
	wishes := captured.Wishes{Date: int64(stampOf(o.Date, 0))}
	if o.Contents {
		wishes.Compress = func(html []byte) []byte { return encoder().EncodeAll(html, nil) }
	}
	err := t.change(ctx, o.Crawl.Executor, func(w *writer) error {
		summary, err := seam.Of(o.Crawl).KeepCaptures(ctx, paths, o.Crawl, wishes, func(all iterate.Source[string, captured.Capture]) (err error) {
			added.Waiting, err = w.add(all)
			return err
		})
		added.Captures, added.LeftOut, added.Warnings = summary.Records.Total, summary.Records.LeftOut, summary.Warnings
		for _, n := range added.LeftOut {
			added.Captures -= n
		}
		return err
	})
	return added, err
}

// Neither can fail with these options.
var (
	encoder = sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil, zstd.WithZeroFrames(true), zstd.WithWindowSize(1<<20))
		return e
	})
	decoder = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(2*fetch.MaxPageBytes))
		return d
	})
)

func expand(body []byte) ([]byte, error) { return decoder().DecodeAll(body, nil) }

// add takes in the captures, and then all cells that follow from them at once.
func (w *writer) add(all iterate.Source[string, captured.Capture]) (waiting int64, _ error) {
	err := ingest(w, "storing", all, func(_ string, c captured.Capture, out *changes) error {
		k, encoded := keep(c)
		if out.setAlone(k.keyIn(captures), encoded); len(c.Body) > 0 {
			out.setAlone(k.keyIn(bodies), c.Body)
		}
		k.index(out.setAlone)
		return nil
	})
	if err != nil {
		return 0, err
	}
	l := w.newLender()
	defer l.close()
	rows, err := w.rowsTouchedBy(all, l)
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	var count atomic.Int64
	err = ingest(w, "cells", rows, func(row string, _ bool, out *changes) error {
		return l.lend(func(f *facts) { count.Add(int64(f.derive(row, always, out))) })
	})
	return count.Load(), err
}

// rowsTouchedBy has the captures' own, and those of the revisits that may take one as their original.
func (w *writer) rowsTouchedBy(all iterate.Source[string, captured.Capture], l lender) (*iterate.Pairs[string, bool], error) {
	hasRevisits := false
	if err := l.lend(func(f *facts) { hasRevisits = f.has(revisits.key()) }); err != nil {
		return nil, err
	}
	own := iterate.Transform(all, func(_ string, c captured.Capture, put func(string, bool) error) error { return put(Key(c.URL), true) })
	if !hasRevisits {
		return w.distinct(own)
	}
	clues, err := w.distinct(iterate.Transform(all, func(_ string, c captured.Capture, put func(string, bool) error) (err error) {
		for _, clue := range (kept{c, Key(c.URL) + "\x00"}).clues() {
			if err == nil && !c.IsRevisit() {
				err = put(string(clue), true)
			}
		}
		return err
	}))
	if err != nil {
		return nil, err
	}
	defer clues.Close()
	return w.distinct(iterate.Concat(own, iterate.Transform(clues, func(c string, _ bool, put func(string, bool) error) error {
		return putRows(l, put, func(f *facts, each func(row string)) { f.lookingFor(clue(c), each) })
	})))
}

// putRows stops putting them at the first error.
func putRows(l lender, put func(string, bool) error, find func(f *facts, each func(row string))) error {
	return l.lend(func(f *facts) { find(f, func(row string) { f.fail(put(row, true)) }) })
}

func (w *writer) distinct(keys iterate.Source[string, bool]) (*iterate.Pairs[string, bool], error) {
	return runWhole(w, iterate.Job[string, bool, string, bool, bool]{
		Name: "rows",
		Map: func(key string, _ bool, out *iterate.Emitter[string, bool]) error {
			out.Emit(key, true)
			return nil
		},
		Reduce: func(_ string, _ iter.Seq[bool], out *iterate.Output[bool]) error {
			out.Emit(true)
			return nil
		},
	}, keys)
}
