package command

import (
	"context"
	"errors"
	"time"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/datasets/table"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/iterate"
)

var graphJobUses = app.GraphInput | tableOutput | app.Stats | app.Checkpoints

// A graphJob is the work of a command that gives each node of a graph some values.
type graphJob struct {
	needs   app.Needs
	columns []table.Column
	// solve may return an answer beside iterate.ErrNotConverged.
	solve func(ctx context.Context, call *app.Call, g *graph.Graph) (answer, error)
}

type answer struct {
	// cells adds a node's values to its row.
	cells func(rows *table.Rows, node int)
	// summarise, unless nil, records figures about the values, outside the solve's time.
	summarise func()
}

func (j graphJob) run(ctx context.Context, call *app.Call) error {
	g, err := call.Graph(ctx, j.needs)
	if err != nil {
		return err
	}
	start := time.Now()
	a, shortfall := j.solve(ctx, call, g)
	if shortfall != nil && !errors.Is(shortfall, iterate.ErrNotConverged) {
		return shortfall
	}
	seconds := time.Since(start).Seconds()
	call.Stat("solve_seconds", seconds)
	call.Summaryf("solved in %.2f s", seconds)
	if a.summarise != nil {
		a.summarise()
	}
	nodes := g.Nodes()
	if call.OnTerminal() && nodes > terminalRows {
		nodes = terminalRows
		defer call.Summaryf("these are the first %d of %d; for all, give -o FILE", nodes, g.Nodes())
	}
	if err := writeByNode(ctx, call, g, nodes, j.columns, a.cells); err != nil {
		return err
	}
	return shortfall
}

// writeByNode writes a row for each of the first nodes.
func writeByNode(ctx context.Context, call *app.Call, g *graph.Graph, nodes int, columns []table.Column, cells func(*table.Rows, int)) error {
	return call.WriteTable(ctx, append([]table.Column{{Name: "node", Kind: table.Text}}, columns...), func(rows *table.Rows) error {
		var name []byte
		for node := range nodes {
			name = g.AppendName(name[:0], node)
			rows.Text(name)
			cells(rows, node)
			if err := rows.End(); err != nil {
				return err
			}
		}
		return nil
	})
}

// groups is the answer that puts each node in a group, named by a node.
func groups(call *app.Call, g *graph.Graph, plural string, labels []uint32) answer {
	var name []byte
	return answer{
		cells: func(rows *table.Rows, node int) {
			name = g.AppendName(name[:0], int(labels[node]))
			rows.Text(name)
		},
		summarise: func() {
			sizes, count, largest := make([]int32, len(labels)), 0, int32(0)
			for _, label := range labels {
				if sizes[label]++; sizes[label] == 1 {
					count++
				}
				largest = max(largest, sizes[label])
			}
			call.Stat(plural, count)
			call.Stat("largest", largest)
			call.Summaryf("%s: %d; nodes in the largest: %d", plural, count, largest)
		},
	}
}
