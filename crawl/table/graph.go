package table

import (
	"context"
	"time"

	"github.com/rondo/rondo/crawl"
	"github.com/rondo/rondo/crawl/internal/captured"
	"github.com/rondo/rondo/crawl/internal/page"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/seam"
	"github.com/rondo/rondo/iterate"
)

// Graph builds that of the pages as they were last captured by a time, or at all if that is zero. The crawl rules apply.
func (t *Table) Graph(ctx context.Context, at time.Time, o crawl.Options) (*graph.Graph, error) {
	links, err := t.Extract(ctx, at, o)
	if err != nil {
		return nil, err
	}
	defer links.Close()
	return links.Graph(ctx)
}

// Extract is [crawl.Extract] for those pages. The result must be closed, and lasts no longer
// than the table. Its summary has no account of links.
func (t *Table) Extract(ctx context.Context, at time.Time, o crawl.Options) (*crawl.Links, error) {
	a := new(archive)
	s, err := t.snapshot(func(v view) func() { a.lender = v.newLender(); return a.close })
	if err != nil {
		return nil, err
	}
	a.snapshot = s
	a.Source = firstKeys(s.view, span{}, heads, func(key []byte) bool { return stampAtEnd(key) <= stampOf(at, forever) },
		func(head []byte) (captured.Capture, error) {
			v, err := decodeHead(head)
			v.Archived = true
			return v.Capture, err
		})
	links, err := seam.Of(o).ExtractArchive(ctx, a, o)
	if err != nil {
		s.Close()
	}
	return links, err
}

type archive struct {
	iterate.Source[string, captured.Capture]
	lender
	snapshot *Snapshot
}

func (a *archive) Links(c captured.Capture, each func(page.Link)) error {
	leave, err := a.snapshot.users.enter()
	if err != nil {
		return err
	}
	defer leave()
	return a.lend(func(f *facts) { f.linksOf(Key(c.URL), stamp(c.Date), each) })
}

func (a *archive) Close() { a.snapshot.Close() }
