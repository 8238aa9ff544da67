package command

import (
	"cmp"
	"context"
	"errors"
	"math"
	"time"

	"github.com/spf13/pflag"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/datasets/delimited"
	"github.com/rondo/rondo/datasets/table"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/pagerank"
)

type whatIf struct {
	model
	edits valueFile
	top   rowLimit
}

func whatIfCommand() app.Command {
	w := new(whatIf)
	return app.Command{
		Usage:   "whatif INPUT... --edits FILE",
		Summary: "Show how the ranks would change if links were added or removed",
		Help: `Each line of the edits is "+ SOURCE TARGET", with an optional weight, or
"- SOURCE TARGET". The result has the columns node, before, after, change and
within_bound, largest change first. That is 1 for a change within the error
bound, which may be none, and else 0.`,
		Examples: `  echo '+ 4037 30' | rondo whatif wiki-Vote.txt.gz --edits - --top 10
  rondo whatif crawl.warc.gz --edits edits.txt -o changes.csv`,
		Uses: graphJobUses,
		Flags: func(flags *pflag.FlagSet) {
			flags.StringVar(&w.edits.path, "edits", "", "add and remove the links in this `FILE` (required)")
			w.top.addFlag(flags, "write only the `N` largest changes")
			w.addFlags(flags)
		},
		Run: w.run,
	}
}

func (w *whatIf) run(ctx context.Context, call *app.Call) error {
	if w.edits.path == "" {
		return app.Usagef("give the links to add and remove with --edits FILE")
	} else if err := cmp.Or(w.top.check(), w.edits.spare(call, "the edits")); err != nil {
		return err
	}
	defer w.close()
	if err := w.prepare(ctx, call); err != nil {
		return err
	}
	if err := w.edits.open(ctx, call); err != nil {
		return err
	}
	defer w.edits.close()
	const bothAndChanges = 16
	g, err := call.Graph(ctx, app.Needs{NodeBytes: w.nodeBytes() + bothAndChanges, Whole: true})
	if err != nil {
		return err
	}

	start := time.Now()
	edited, err := w.edit(ctx, g)
	if err != nil {
		return err
	}
	before, shortfall := w.rank(ctx, call, g)
	if isFatal(shortfall) {
		return shortfall
	}
	after, err := before.After(ctx, edited)
	if isFatal(err) {
		return err
	}
	call.Stat("rounds_before", before.Rounds())
	call.Stat("rounds_after", after.Rounds())
	reportSolve(call, start, before.Rounds()+after.Rounds(), before.ErrorBound()+after.ErrorBound())
	return cmp.Or(w.write(ctx, call, g, before, after), shortfall, err)
}

func (w *whatIf) edit(ctx context.Context, g *graph.Graph) (*graph.Graph, error) {
	edits, lines, err := delimited.ReadEdits(ctx, w.edits.name, w.edits.content, delimited.Options{Encoding: w.edits.encoding}, g)
	if err != nil {
		return nil, err
	}
	edited, err := g.Edited(ctx, edits)
	if bad, is := errors.AsType[*graph.EditError](err); is {
		fix := "leave the weight out, or read the graph with --weight"
		if edits[bad.Index].Remove {
			fix = "check the link's direction, and that no line above removes it; rondo explain --node TARGET lists a node's links"
		}
		return nil, &input.Error{File: w.edits.name, Line: lines[bad.Index], Err: bad.Err, Fix: fix}
	}
	return edited, err
}

func (w *whatIf) write(ctx context.Context, call *app.Call, g *graph.Graph, before, after *pagerank.Ranks) error {
	top, explain := w.top.of(call, g.Nodes())
	defer explain()
	columns := []table.Column{
		{Name: "node"}, {Name: "before", Kind: table.Float}, {Name: "after", Kind: table.Float}, {Name: "change", Kind: table.Float},
		{Name: "within_bound", Kind: table.Integer}, // the text "false" would count as true in JSON and Parquet
	}
	bound, scale := before.ErrorBound()+after.ErrorBound(), w.scale(g)
	return call.WriteTable(ctx, columns, func(rows *table.Rows) error {
		var name []byte
		for node, change := range before.Changes(after, top) {
			name = g.AppendName(name[:0], node)
			rows.Text(name)
			rows.Float(before.At(node) * scale)
			rows.Float(after.At(node) * scale)
			rows.Float(change * scale)
			if math.Abs(change) <= bound {
				rows.Integer(1)
			} else {
				rows.Integer(0)
			}
			if err := rows.End(); err != nil {
				return err
			}
		}
		return nil
	})
}
