package command

import (
	"context"

	"github.com/spf13/pflag"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/datasets/table"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/jobs/hits"
)

func hitsCommand() app.Command {
	options := hits.Defaults()
	job := graphJob{
		needs:   app.Needs{Lists: hits.Lists(), NodeBytes: 32},
		columns: []table.Column{{Name: "hub", Kind: table.Float}, {Name: "authority", Kind: table.Float}},
		solve: func(ctx context.Context, call *app.Call, g *graph.Graph) (answer, error) {
			result, err := hits.Scores(ctx, g, options, call.Executor())
			return answer{
				cells: func(rows *table.Rows, node int) {
					rows.Float(result.Scores[node].Hub)
					rows.Float(result.Scores[node].Authority)
				},
				summarise: func() {
					call.Stat("rounds", result.Rounds)
					call.Stat("change", result.Change)
					call.Summaryf("rounds: %d; the last changed the scores by %.2e in all", result.Rounds, result.Change)
				},
			}, err
		},
	}
	return app.Command{
		Usage:   "hits INPUT...",
		Summary: "Score each node as a hub and as an authority",
		Help: `The result has the columns node, hub and authority, in node order. Each score
sums to 1 over the nodes. Weights and repeated links count.

--tol limits the change of the last round, and is no proven bound on the error.
Where the top eigenvalue is repeated, the answer is the one that equal hubs lead to.`,
		Examples: "  rondo hits wiki-Vote.txt.gz -o scores.tsv",
		Uses:     graphJobUses,
		Flags: func(flags *pflag.FlagSet) {
			flags.Float64Var(&options.Tolerance, "tol", options.Tolerance, "stop once a round's changes to all scores add up to this `SUM` or less")
			flags.IntVar(&options.MaxRounds, "max-rounds", options.MaxRounds, "give up after `N` rounds, with exit code 3")
		},
		Run: func(ctx context.Context, call *app.Call) error {
			if err := options.Check(); err != nil {
				return app.Usagef("%w", err)
			}
			return job.run(ctx, call)
		},
	}
}
