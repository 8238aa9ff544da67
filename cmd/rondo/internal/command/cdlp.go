package command

import (
	"context"

	"github.com/spf13/pflag"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/datasets/table"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/jobs/cdlp"
)

func cdlpCommand() app.Command {
	var rounds int
	job := graphJob{
		needs:   app.Needs{Lists: cdlp.Lists(), NodeBytes: 16},
		columns: []table.Column{{Name: "community", Kind: table.Text}},
		solve: func(ctx context.Context, call *app.Call, g *graph.Graph) (answer, error) {
			labels, ran, err := cdlp.Communities(ctx, g, rounds, call.Executor())
			call.Stat("rounds", ran)
			return groups(call, g, "communities", labels), err
		},
	}
	return app.Command{
		Usage:   "cdlp INPUT...",
		Summary: "Find communities by label propagation",
		Help: `The result has the columns node and community, in node order. A community is named
by the node whose label it took. In each round, all nodes take the most frequent
label among their neighbours, as in LDBC Graphalytics. A neighbour that is linked
both ways counts twice; repeats, self-loops and weights do not count.`,
		Examples: "  rondo cdlp wiki-Vote.txt.gz --rounds 20 -o communities.tsv",
		Uses:     graphJobUses,
		Flags: func(flags *pflag.FlagSet) {
			flags.IntVar(&rounds, "rounds", 10, "stop after `N` rounds, or after one that changes nothing")
		},
		Run: func(ctx context.Context, call *app.Call) error {
			if rounds < 0 {
				return app.Usagef("--rounds must be 0 or more, not %d", rounds)
			}
			return job.run(ctx, call)
		},
	}
}
