package command

import (
	"context"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/datasets/table"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/jobs/bfs"
)

func bfsCommand() app.Command {
	s := new(search)
	return s.command(app.Command{
		Usage:   "bfs INPUT... --from NAME",
		Summary: "Count the hops from one node to each other",
		Help:    "The result has the columns node and hops, in node order. Hops are empty where no\npath leads.",
		Examples: `  rondo bfs wiki-Vote.txt.gz --from 30 -o hops.tsv
  rondo bfs crawl.warc.gz --from https://example.org/`,
	}, graphJob{
		needs:   app.Needs{Lists: bfs.Lists(), NodeBytes: 12},
		columns: []table.Column{{Name: "hops", Kind: table.Integer, Optional: true}},
		solve: func(ctx context.Context, call *app.Call, g *graph.Graph) (answer, error) {
			hops, err := bfs.Hops(ctx, g, s.from, call.Executor())
			return paths(call, hops, bfs.Unreachable, func(rows *table.Rows, n int32) { rows.Integer(int64(n)) }), err
		},
	})
}
