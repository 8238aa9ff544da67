package command

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/pflag"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/datasets/table"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/flagvalue"
	"github.com/rondo/rondo/pagerank"
)

// terminalRows is how many rows a terminal gets without --top.
const terminalRows = 20

type pageRank struct {
	model
	top          int
	scaleByNodes bool
}

func pageRankCommand() app.Command {
	p := &pageRank{}
	return app.Command{
		Usage:   "pagerank INPUT...",
		Summary: "Rank the nodes of a graph, to a proven error",
		Help: `INPUT is a graph file, a crawl, or - for standard input. The result has the
columns node and rank, highest first, with ties in name order. A terminal gets
the first 20 rows; a pipe or a file gets them all.`,
		Examples: `  rondo pagerank wiki-Vote.txt.gz --top 10
  rondo pagerank cnr-2000.graph -o ranks.tsv
  rondo pagerank crawl.warc.gz --level host --top 20
  rondo pagerank public/ --base-url https://example.org/ --internal`,
		Uses:  app.GraphInput | app.Output | app.Stats,
		Flags: p.addFlags,
		Run:   p.run,
	}
}

func (p *pageRank) addFlags(flags *pflag.FlagSet) {
	flags.IntVar(&p.top, "top", 0, "write only the `N` highest")
	flags.Var(flagvalue.Either(&p.scaleByNodes, "one", "nodes"), "scale", "make the ranks sum to 1, or to the node count")
	p.model.addFlags(flags)
}

func (p *pageRank) run(ctx context.Context, call *app.Call) error {
	if p.top < 0 {
		return app.Usagef("--top must not be negative")
	}
	if err := p.prepare(ctx, call); err != nil {
		return err
	}
	defer p.close()
	g, err := call.Graph(ctx)
	if err != nil {
		return err
	}

	start := time.Now()
	options, err := p.options(ctx, call, g)
	if err != nil {
		return err
	}
	ranks, shortfall := pagerank.Rank(ctx, g, options...)
	if shortfall != nil && !errors.Is(shortfall, pagerank.ErrNotConverged) {
		return shortfall
	}
	seconds := time.Since(start).Seconds()
	call.Stat("rounds", ranks.Rounds())
	call.Stat("error_bound", ranks.ErrorBound())
	call.Stat("solve_seconds", seconds)
	call.Summaryf("ranked in %.2f s; rounds: %d; the errors add up to less than %s", seconds, ranks.Rounds(), roundedUp(ranks.ErrorBound()))

	if err := p.write(ctx, call, g, ranks); err != nil {
		return err
	}
	return shortfall
}

func (p *pageRank) write(ctx context.Context, call *app.Call, g *graph.Graph, ranks *pagerank.Ranks) error {
	top, scale := g.Nodes(), 1.0
	if call.Given("top") {
		top = p.top
	} else if call.OnTerminal() && top > terminalRows {
		top = terminalRows
		defer call.Summaryf("these are the first %d of %d; for more, give --top N or -o FILE", top, g.Nodes())
	}
	if p.scaleByNodes {
		scale = float64(g.Nodes())
	}
	columns := []table.Column{{Name: "node", Kind: table.Text}, {Name: "rank", Kind: table.Float}}
	return call.WriteTable(ctx, columns, func(rows *table.Rows) error {
		var name []byte
		for node, rank := range ranks.TopNodes(top) {
			name = g.AppendName(name[:0], node)
			rows.Text(name)
			rows.Float(rank * scale)
			if err := rows.End(); err != nil {
				return err
			}
		}
		return nil
	})
}
