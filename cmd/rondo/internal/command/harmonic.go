package command

import (
	"context"

	"github.com/spf13/pflag"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/datasets/table"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/jobs/harmonic"
)

func harmonicCommand() app.Command {
	options := harmonic.Defaults()
	job := graphJob{
		needs:   app.Needs{Lists: harmonic.Lists(), NodeBytes: 152},
		columns: []table.Column{{Name: "harmonic", Kind: table.Float}},
		solve: func(ctx context.Context, call *app.Call, g *graph.Graph) (answer, error) {
			result, err := harmonic.Centrality(ctx, g, options, call.Executor())
			return answer{
				cells: func(rows *table.Rows, node int) { rows.Float(result.Values[node]) },
				summarise: func() {
					call.Stat("rounds", result.Rounds)
					call.Stat("relative_standard_error", result.RelativeError)
					call.Summaryf("rounds: %d; each value has a relative standard error of up to %.1f%%", result.Rounds, 100*result.RelativeError)
				},
			}, err
		},
	}
	return app.Command{
		Usage:   "harmonic INPUT...",
		Summary: "Estimate harmonic centrality: how near the other nodes are to each",
		Help: `The result has the columns node and harmonic, in node order. A node's value is the
sum of 1/hops over the other nodes with a path to it. Weights play no part.

Values are estimates, with a relative standard error of up to 6.6% by default. Four
times the registers halve it, in four times the time. The errors of different nodes
go together, so the order is surer than the values. Memory is under 200 bytes a node,
beside the graph. There is a round for each hop of the longest distance, which makes
roads and long chains slow.`,
		Examples: `  rondo harmonic wiki-Vote.txt.gz -o harmonic.tsv
  rondo harmonic crawl.warc.gz --level host --registers 4096`,
		Uses: graphJobUses,
		Flags: func(flags *pflag.FlagSet) {
			flags.IntVar(&options.Registers, "registers", options.Registers, "count with `N` registers a node: a power of two from 16 to 4096")
			flags.Uint64Var(&options.Seed, "seed", options.Seed, "the `NUMBER` that fixes the hashes")
			flags.IntVar(&options.MaxRounds, "max-rounds", options.MaxRounds, "leave out distances beyond `N`, with exit code 3")
		},
		Run: func(ctx context.Context, call *app.Call) error {
			if err := options.Check(); err != nil {
				return app.Usagef("%w", err)
			}
			return job.run(ctx, call)
		},
	}
}
