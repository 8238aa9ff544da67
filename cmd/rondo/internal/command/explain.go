package command

import (
	"context"
	"math"
	"time"

	"github.com/spf13/pflag"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/datasets/table"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/printable"
	"github.com/rondo/rondo/pagerank"
)

func explainCommand() app.Command {
	q := new(question)
	return app.Command{
		Usage:   "explain INPUT... --node NAME",
		Summary: "Show where a node's rank comes from",
		Help: `The result has the columns kind, from and share: a link for each node that links
to it, largest first, and then jump and dangling. The shares add up to its rank,
which goes to standard error with its position.`,
		Examples: `  rondo explain wiki-Vote.txt.gz --node 4037
  rondo explain crawl.warc.gz --node https://example.org/pricing -o shares.csv`,
		Uses: graphJobUses,
		Flags: func(flags *pflag.FlagSet) {
			q.addFlags(flags, "write only the `N` largest links, and one row for the others")
		},
		Run: q.explain,
	}
}

func (q *question) explain(ctx context.Context, call *app.Call) error {
	defer q.close()
	g, err := q.load(ctx, call, app.Needs{})
	if err != nil {
		return err
	}
	start := time.Now()
	ranks, shortfall := q.rank(ctx, call, g)
	if isFatal(shortfall) {
		return shortfall
	}
	e, err := ranks.Explain(ctx, q.node)
	if err != nil {
		return err
	}
	reportSolve(call, start, ranks.Rounds(), ranks.ErrorBound())
	scale := q.scale(g)
	call.Stat("position", e.Position)
	call.Stat("rank", e.Rank*scale)
	call.Notef("%s is at position %d of %d, with the rank %v", printable.Line(q.node), e.Position, g.Nodes(), e.Rank*scale)
	if sum := sumOf(e.Links) + e.Jump + e.Dangling; math.Abs(sum-e.Rank) > max(e.Rank/1000, 2*pagerank.DefaultTolerance) {
		call.Warnf("the shares add up to %.6g, since the ranks are rough; a smaller --tol or more rounds would mend that", sum*scale)
	}
	if err := q.writeShares(ctx, call, g, e); err != nil {
		return err
	}
	return shortfall
}

func sumOf(shares []pagerank.Share) (sum float64) {
	for _, share := range shares {
		sum += share.Rank
	}
	return sum
}

func (q *question) writeShares(ctx context.Context, call *app.Call, g *graph.Graph, e pagerank.Explanation) error {
	top, explain := q.top.of(call, len(e.Links))
	defer explain()
	columns := []table.Column{{Name: "kind"}, {Name: "from", Optional: true}, {Name: "share", Kind: table.Float}}
	return call.WriteTable(ctx, columns, func(rows *table.Rows) (err error) {
		for i := 0; i < top && err == nil; i++ {
			rows.String("link")
			rows.String(g.Name(e.Links[i].Source))
			rows.Float(e.Links[i].Rank * q.scale(g))
			err = rows.End()
		}
		unnamed := func(kind string, share float64) {
			rows.String(kind)
			rows.Null()
			rows.Float(share * q.scale(g))
			err = rows.End()
		}
		if top < len(e.Links) {
			unnamed("other_links", sumOf(e.Links[top:]))
		}
		unnamed("jump", e.Jump)
		unnamed("dangling", e.Dangling)
		return err
	})
}
