package command

import (
	"context"
	"time"

	"github.com/spf13/pflag"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/datasets/table"
	"github.com/rondo/rondo/internal/printable"
)

func suggestCommand() app.Command {
	q := &question{top: 10}
	return app.Command{
		Usage:   "suggest INPUT... --node NAME",
		Summary: "Find the new links that would raise a node's rank most",
		Help: `The result has the columns source and gain, largest first. A gain is the true
change from that one link, which dilutes its source's others. In a crawl, only
crawled pages are sources. Gains that are closer than the bound are ties, in name
order.`,
		Examples: `  rondo suggest wiki-Vote.txt.gz --node 30
  rondo suggest public/ --base-url https://example.org/ --node https://example.org/pricing/ --top 5`,
		Uses:  graphJobUses,
		Flags: func(flags *pflag.FlagSet) { q.addFlags(flags, "find the `N` best") },
		Run:   q.suggest,
	}
}

func (q *question) suggest(ctx context.Context, call *app.Call) error {
	if call.Given("rounds") {
		return app.Usagef("gains are those of the true ranks, so suggest takes --tol, and not --rounds")
	}
	defer q.close()
	const searchBytes = 400 // most of that is for eight solves at once, and for eight results that are kept
	g, err := q.load(ctx, call, app.Needs{NodeBytes: searchBytes, Whole: true})
	if err != nil {
		return err
	}
	start := time.Now()
	ranks, err := q.rank(ctx, call, g)
	if isFatal(err) { // any shortfall shows in the gains' bound
		return err
	}
	found, shortfall := ranks.Suggest(ctx, q.node, int(q.top))
	if isFatal(shortfall) {
		return shortfall
	}
	reportSolve(call, start, ranks.Rounds(), ranks.ErrorBound())
	call.Stat("gain_bound", found.Bound)
	call.Stat("further_solves", found.Solves)
	rank, _ := ranks.Of(q.node)
	call.Summaryf("%s has the rank %.6g; each gain is off by less than %s", printable.Line(q.node), rank*q.scale(g), roundedUp(found.Bound*q.scale(g)))
	if len(found.Links) == 0 && q.top > 0 {
		call.Warnf("every node that could link to %s does so already", printable.Line(q.node))
	}
	t := table.Of("source", "gain", func(yield func(string, float64) bool) {
		for i := 0; i < len(found.Links) && yield(g.Name(found.Links[i].Source), found.Links[i].Rank*q.scale(g)); {
			i++
		}
	})
	if err := call.WriteTable(ctx, t.Columns, t.Fill); err != nil {
		return err
	}
	return shortfall
}
