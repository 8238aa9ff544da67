package app_test

import (
	"context"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/datasets/table"
)

// This is the whole main of a program that writes each node's out-degree. It reads
// every format that rondo does, and has the same flags, outputs and exit codes.
func ExampleMain() {
	run := func(ctx context.Context, call *app.Call) error {
		g, err := call.Graph(ctx, app.Needs{})
		if err != nil {
			return err
		}
		degrees := table.Of("node", "out_degree", func(yield func(string, float64) bool) {
			for node := range g.Nodes() {
				if !yield(g.Name(node), g.OutWeight(node)) {
					return
				}
			}
		})
		return call.WriteTable(ctx, degrees.Columns, degrees.Fill)
	}
	app.Main(app.Command{Usage: "degrees INPUT...", Uses: app.GraphInput | app.Output, Run: run})
}
