package command

import (
	"context"

	"github.com/spf13/pflag"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/graph"
)

// A question is what explain and suggest have in common.
type question struct {
	model
	node string
	top  rowLimit
}

func (q *question) addFlags(flags *pflag.FlagSet, topUsage string) {
	flags.StringVar(&q.node, "node", "", "ask about the node with this `NAME` (required)")
	q.top.addFlag(flags, topUsage)
	q.model.addFlags(flags)
}

// load finds an unknown node before any solve. The model must then be closed.
func (q *question) load(ctx context.Context, call *app.Call, needs app.Needs) (*graph.Graph, error) {
	if !call.Given("node") {
		return nil, app.Usagef("give the node with --node NAME")
	} else if err := q.top.check(); err != nil {
		return nil, err
	}
	if err := q.prepare(ctx, call); err != nil {
		return nil, err
	}
	needs.NodeBytes += q.nodeBytes()
	g, err := call.Graph(ctx, needs)
	if err == nil {
		_, err = g.Lookup(q.node)
	}
	return g, err
}
