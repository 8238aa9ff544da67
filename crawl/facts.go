package crawl

import (
	"cmp"
	"context"
	"iter"
	"sync/atomic"

	"github.com/rondo/rondo/crawl/internal/captured"
	"github.com/rondo/rondo/crawl/internal/fetch"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/iterate"
)

// A fact is what a capture says of its node.
type fact struct {
	crawled, moved bool
	status         int
	url, title     string
}

func (o Options) stateFact(_ string, c capture, out *iterate.Emitter[string, fact]) error {
	if node := o.nodeName(c.Name); node != "" {
		out.Emit(node, fact{c.Kind == fetch.Page, c.Name != o.pageName(c.URL), c.Response.Status, c.URL, c.Content.Title})
	}
	return nil
}

// chooseFact prefers a page, then one that was not merged in, and then the
// shortest URL, which for a host is its home page.
func chooseFact(_ string, facts iter.Seq[fact], out *iterate.Output[fact]) error {
	var best fact
	for f := range facts {
		order := cmp.Or(captured.CompareBools(best.crawled, f.crawled), captured.CompareBools(f.moved, best.moved), cmp.Compare(len(f.url), len(best.url)), cmp.Compare(f.url, best.url))
		if best.url == "" || order < 0 {
			best = f
		}
	}
	out.Emit(best)
	return nil
}

// otherResponses, such as errors, make no node unless a link leads to them.
type otherResponses map[string]*otherResponse

type otherResponse struct {
	status int
	added  atomic.Bool
}

// addPages adds the crawled nodes with their columns, and returns the other responses.
func (o Options) addPages(ctx context.Context, batch *graph.Batch, pages captures) (otherResponses, error) {
	facts, err := iterate.Job[string, capture, string, fact, fact]{Name: "nodes", Map: o.stateFact, Reduce: chooseFact}.Run(ctx, pages, o.Executor)
	if err != nil {
		return nil, err
	}
	defer facts.Close()
	others := otherResponses{}
	return others, facts.Each(ctx, func(node string, f fact) error {
		if !f.crawled {
			others[node] = &otherResponse{status: f.status}
			return nil
		}
		setFetched(batch, node, f.status)
		batch.SetInteger([]byte(node), "crawled", 1)
		batch.SetText([]byte(node), "title", f.title)
		return nil
	})
}

// reach may be called from many goroutines at once.
func (others otherResponses) reach(batch *graph.Batch, node string) {
	if other := others[node]; other != nil && !other.added.Swap(true) {
		setFetched(batch, node, other.status)
	}
}

func setFetched(batch *graph.Batch, node string, status int) {
	batch.SetInteger([]byte(node), "status", int64(status))
	batch.SetInteger([]byte(node), "fetched", 1)
}
