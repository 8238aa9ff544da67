package command

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/datasets"
	"github.com/rondo/rondo/datasets/table"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/printable"
	"github.com/rondo/rondo/internal/seam"
)

func infoCommand() app.Command {
	return app.Command{
		Usage:    "info INPUT...",
		Summary:  "Show how a graph was read, its counts and the spread of its degrees",
		Help:     "The result has the columns property and value. --stats has the same figures as numbers.",
		Examples: "  rondo info links.csv",
		Uses:     app.GraphInput | tableOutput | app.Stats,
		Run:      runInfo,
	}
}

type fact struct {
	name  string
	value any
}

func runInfo(ctx context.Context, call *app.Call) error {
	g, err := call.Graph(ctx, app.Needs{NodeBytes: 16}) // its two degrees
	if err != nil {
		return err
	}
	counts, err := census(ctx, g)
	if err != nil {
		return err
	}
	counts = slices.Insert(counts, 0, fact{"skipped_lines", seam.Of(call).Summary().SkippedLines})
	for _, f := range counts {
		call.Stat(f.name, f.value)
	}
	columns := []table.Column{{Name: "property", Kind: table.Text}, {Name: "value", Kind: table.Text}}
	return call.WriteTable(ctx, columns, func(rows *table.Rows) error {
		for _, f := range slices.Concat(readings(seam.Of(call).Summary().Files), counts) {
			rows.Text([]byte(f.name))
			rows.Text([]byte(printable.Line(fmt.Sprint(f.value))))
			if err := rows.End(); err != nil {
				return err
			}
		}
		return nil
	})
}

// readings describes together the files in a row that were read alike.
func readings(files []datasets.File) (facts []fact) {
	for len(files) > 0 {
		first, alike := files[0], 1
		for alike < len(files) && files[alike].Format == first.Format && files[alike].Guessed == first.Guessed {
			alike++
		}
		if files = files[alike:]; alike > 1 {
			first.Name += fmt.Sprintf(" and %d more", alike-1)
		}
		facts = append(facts, fact{"input", first.Name}, fact{"format", first.Format})
		if first.Guessed != "" {
			facts = append(facts, fact{"read_as", first.Guessed})
		}
	}
	return facts
}

func census(ctx context.Context, g *graph.Graph) ([]fact, error) {
	in, out := make([]int64, g.Nodes()), make([]int64, g.Nodes())
	var seen, loops, repeats, dangling, isolated int64
	last := graph.Edge{Source: -1}
	for edge := range g.All() {
		if seen++; seen%(1<<20) == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		in[edge.Target]++
		out[edge.Source]++
		if edge.Source == edge.Target {
			loops++
		}
		if edge.Source == last.Source && edge.Target == last.Target {
			repeats++
		}
		last = edge
	}
	for node := range g.Nodes() {
		if g.OutWeight(node) == 0 {
			dangling++
		}
		if in[node]+out[node] == 0 {
			isolated++
		}
	}
	return slices.Concat([]fact{
		{"nodes", g.Nodes()}, {"edges", g.Edges()}, {"weighted", g.Weighted()},
		{"dangling_nodes", dangling}, {"isolated_nodes", isolated}, {"self_loops", loops}, {"repeated_edges", repeats},
		{"mean_degree", math.Round(1000*float64(g.Edges())/float64(g.Nodes())) / 1000},
	}, spread("in_degree", in), spread("out_degree", out)), nil
}

// spread gives, for each of some shares of the nodes, the least degree that so many do not exceed.
func spread(name string, degrees []int64) (facts []fact) {
	nodesWith := map[int64]int{}
	for _, degree := range degrees {
		nodesWith[degree]++
	}
	ascending, within := slices.Sorted(maps.Keys(nodesWith)), 0
	for _, mark := range []struct {
		name    string
		percent int
	}{{"min", 0}, {"median", 50}, {"p90", 90}, {"p99", 99}, {"max", 100}} {
		for 100*(within+nodesWith[ascending[0]]) < mark.percent*len(degrees) {
			within, ascending = within+nodesWith[ascending[0]], ascending[1:]
		}
		facts = append(facts, fact{name + "_" + mark.name, ascending[0]})
	}
	return facts
}
