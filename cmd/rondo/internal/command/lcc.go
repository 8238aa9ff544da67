package command

import (
	"context"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/datasets/table"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/jobs/lcc"
)

func lccCommand() app.Command {
	return app.Command{
		Usage:   "lcc INPUT...",
		Summary: "Find each node's local clustering coefficient",
		Help: `The result has the columns node and lcc, in node order: the share of the possible
links among a node's neighbours that exist, as in LDBC Graphalytics. Repeats,
self-loops and weights do not count. If the input lists each undirected edge once,
give --undirected, or the coefficients are halved.`,
		Examples: "  rondo lcc facebook_combined.txt.gz --undirected -o lcc.tsv",
		Uses:     graphJobUses,
		Run: graphJob{
			needs:   app.Needs{Lists: lcc.Lists(), NodeBytes: 48},
			columns: []table.Column{{Name: "lcc", Kind: table.Float}},
			solve: func(ctx context.Context, call *app.Call, g *graph.Graph) (answer, error) {
				coefficients, err := lcc.Coefficients(ctx, g, call.Executor())
				return answer{
					cells:     func(rows *table.Rows, node int) { rows.Float(coefficients[node]) },
					summarise: func() { summariseClustering(call, coefficients) },
				}, err
			},
		}.run,
	}
}

func summariseClustering(call *app.Call, coefficients []float64) {
	total := 0.0
	for _, c := range coefficients {
		total += c
	}
	average := total / float64(len(coefficients))
	call.Stat("average", average)
	call.Summaryf("the average coefficient is %.4g", average)
}
