package command

import (
	"context"
	"math"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/datasets/table"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/jobs/sssp"
)

func ssspCommand() app.Command {
	s := new(search)
	return s.command(app.Command{
		Usage:    "sssp INPUT... --from NAME --weight COLUMN",
		Summary:  "Find the shortest distance from one node to each other",
		Help:     "The result has the columns node and distance, in node order. A distance is empty\nwhere no path leads.",
		Examples: `  rondo sssp roads.csv --from Leeds --weight miles --undirected -o miles.csv`,
	}, graphJob{
		needs:   app.Needs{Lists: sssp.Lists(), NodeBytes: 24},
		columns: []table.Column{{Name: "distance", Kind: table.Float, Optional: true}},
		solve: func(ctx context.Context, call *app.Call, g *graph.Graph) (answer, error) {
			if !g.Weighted() && g.Edges() > 0 {
				call.Warnf("the graph has no weights, so each link counts 1; a table's are named with --weight COLUMN")
			}
			distances, err := sssp.Distances(ctx, g, s.from, call.Executor())
			return paths(call, distances, math.Inf(1), (*table.Rows).Float), err
		},
	})
}
