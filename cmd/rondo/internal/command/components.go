package command

import (
	"context"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/datasets/table"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/iterate"
	"github.com/rondo/rondo/jobs/scc"
	"github.com/rondo/rondo/jobs/wcc"
)

func wccCommand() app.Command {
	return componentsCommand("wcc", "Find the weak components: nodes that links join, either way round", app.Needs{Lists: wcc.Lists(), NodeBytes: 16}, wcc.Components)
}

func sccCommand() app.Command {
	return componentsCommand("scc", "Find the strong components: nodes that can all reach each other", app.Needs{Lists: scc.Lists(), NodeBytes: 28}, scc.Components)
}

func componentsCommand(name, summary string, needs app.Needs, find func(context.Context, *graph.Graph, iterate.Executor) ([]uint32, error)) app.Command {
	return app.Command{
		Usage:    name + " INPUT...",
		Summary:  summary,
		Help:     "The result has the columns node and component, in node order. A component is\nnamed by its first node.",
		Examples: "  rondo " + name + " wiki-Vote.txt.gz -o components.tsv",
		Uses:     graphJobUses,
		Run: graphJob{
			needs:   needs,
			columns: []table.Column{{Name: "component", Kind: table.Text}},
			solve: func(ctx context.Context, call *app.Call, g *graph.Graph) (answer, error) {
				firsts, err := find(ctx, g, call.Executor())
				return groups(call, g, "components", firsts), err
			},
		}.run,
	}
}
