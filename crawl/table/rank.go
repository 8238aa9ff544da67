package table

import (
	"context"
	"errors"
	"iter"
	"slices"
	"strconv"
	"time"

	"github.com/cockroachdb/pebble/v2"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/iterate"
	"github.com/rondo/rondo/pagerank"
)

const rankColumn = "rank"

// Rank ranks a graph of the table's pages, and stores the ranks as a version at a time, which is now if
// it is zero. A row that is no node has none from then on. It starts from the last ranks, so the options
// must not be [pagerank.Rounds]. Ranks that have not converged are stored too, and returned with their error.
func (t *Table) Rank(ctx context.Context, g *graph.Graph, at time.Time, on iterate.Executor, options ...pagerank.Option) (r *pagerank.Ranks, err error) {
	when := stampOf(at, stampOf(time.Now(), 0))
	var shortfall error
	err = t.change(ctx, on, func(w *writer) error {
		start, err := w.lastRanks(g, when)
		if err != nil {
			return err
		}
		if options = slices.Concat([]pagerank.Option{pagerank.On(on)}, start, options); g.Nodes() == 0 {
			return errors.New("there is no page to rank")
		}
		if r, shortfall = pagerank.Rank(ctx, g, options...); shortfall != nil && !errors.Is(shortfall, pagerank.ErrNotConverged) {
			return shortfall
		}
		return w.storeRanks(g, r, when)
	})
	if err != nil {
		return nil, err
	}
	return r, shortfall
}

// lastRanks returns a start from the version before a time, or else from the latest; or no option.
func (w *writer) lastRanks(g *graph.Graph, before stamp) ([]pagerank.Option, error) {
	for _, at := range [...]time.Time{before.time(), {}} {
		last, found := make([]float64, g.Nodes()), false
		for c, err := range w.Scan(w.ctx, Query{Columns: []string{rankColumn}, At: at}) {
			if err != nil {
				return nil, err
			}
			rank, err := strconv.ParseFloat(string(c.Value), 64)
			if node, isNode := g.Find(URL(c.Row)); err == nil && isNode && c.Column == rankColumn && rank > 0 && rank <= 1 {
				last[node], found = rank, true
			}
		}
		if found {
			return []pagerank.Option{pagerank.Start(func(yield func(string, float64) bool) {
				for node, rank := range last {
					if rank > 0 && !yield(g.Name(node), rank) {
						return
					}
				}
			})}, nil
		}
	}
	return nil, nil
}

// storeRanks also ends, at the next ranking's time, the ranks of rows that had none in that.
func (w *writer) storeRanks(g *graph.Graph, r *pagerank.Ranks, at stamp) error {
	next := forever
	err := w.merge(w.ctx, span{}, []group{rankings}, func(ranking *pebble.Iterator) (bool, error) {
		if when := stampAtEnd(ranking.Key()); when > at {
			next = when
		}
		return true, nil
	})
	if err != nil {
		return err
	}
	stored := w.Source(Query{Columns: []string{rankColumn}, At: min(next, forever/2).time(), Versions: 3})
	changed, err := runWhole(w, iterate.Job[string, Cell, string, Cell, Cell]{
		Name: "ranks",
		Map: func(row string, c Cell, out *iterate.Emitter[string, Cell]) error {
			if c.Row = ""; c.Column == rankColumn {
				out.Emit(row, c)
			}
			return nil
		},
		Reduce: func(_ string, cells iter.Seq[Cell], out *iterate.Output[Cell]) error {
			mergeRank(cells, at, next, out.Emit)
			return nil
		},
	}, iterate.Concat(rankCells(g, r), stored))
	if err != nil {
		return err
	}
	defer changed.Close()
	ranking := iterate.Splits[string, Cell]{{Read: func(_ context.Context, feed *iterate.Feed[string, Cell]) error { return feed.Put("", Cell{}) }}}
	return ingest(w, "storing", iterate.Concat(changed, ranking), func(row string, c Cell, out *changes) error {
		key, value := at.appendTo(rankings.key()), present
		if c.Row = row; row != "" {
			key, value = c.stored(at)
		}
		out.set(key, value)
		return nil
	})
}

// mergeRank takes a row's new rank, if any, which has no time; and then its stored ones, the latest first.
func mergeRank(cells iter.Seq[Cell], at, next stamp, emit func(Cell)) {
	isNode, hasNext := false, next == forever
	for c := range cells {
		when := stampOf(c.Time, always)
		if hasNext = hasNext || when == next; when == always {
			isNode = true
			emit(c)
		} else if when <= at {
			if !isNode && !c.Gone {
				emit(Cell{Column: rankColumn, Gone: true})
			}
			break
		}
	}
	if isNode && !hasNext {
		emit(Cell{Column: rankColumn, Time: next.time(), Gone: true})
	}
}

func rankCells(g *graph.Graph, r *pagerank.Ranks) (splits iterate.Splits[string, Cell]) {
	const nodesInSplit = 1 << 16
	for first := 0; first < g.Nodes(); first += nodesInSplit {
		splits = append(splits, iterate.Split[string, Cell]{Read: func(_ context.Context, feed *iterate.Feed[string, Cell]) (err error) {
			for node := first; node < min(first+nodesInSplit, g.Nodes()) && err == nil; node++ {
				err = feed.Put(Key(g.Name(node)), Cell{Column: rankColumn, Value: strconv.AppendFloat(nil, r.At(node), 'g', -1, 64)})
			}
			return err
		}})
	}
	return splits
}
