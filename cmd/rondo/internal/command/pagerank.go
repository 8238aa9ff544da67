package command

import (
	"cmp"
	"context"
	"io"
	"time"

	"github.com/spf13/pflag"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/cmd/rondo/internal/report"
	"github.com/rondo/rondo/datasets/table"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/flagvalue"
	"github.com/rondo/rondo/internal/seam"
	"github.com/rondo/rondo/pagerank"
)

type pageRank struct {
	model
	top        rowLimit
	prove      bool
	reportPath string
	sets       valueFile
}

func pageRankCommand() app.Command {
	p := &pageRank{}
	return app.Command{
		Usage:   "pagerank INPUT...",
		Summary: "Rank the nodes of a graph, to a proven error",
		Help: `INPUT is a graph file, a crawl, or - for standard input. The result has the
columns node and rank, highest first, with ties in name order. A terminal gets
the first 20 rows; a pipe or a file gets them all.

With --seed-sets it has node and a column of ranks for each set, in name order
of the nodes.`,
		Examples: `  rondo pagerank wiki-Vote.txt.gz --top 10
  rondo pagerank cnr-2000.graph -o ranks.tsv
  rondo pagerank wiki-Vote.txt.gz --top 10 --prove
  rondo pagerank links.csv --seed-sets topics.csv -o ranks.parquet
  rondo pagerank crawl.warc.gz --level host --top 20
  rondo pagerank public/ --base-url https://example.org/ --internal --report report.html`,
		Uses:  app.GraphInput | tableOutput | app.Stats | app.Checkpoints,
		Flags: p.addFlags,
		Run:   p.run,
	}
}

func (p *pageRank) addFlags(flags *pflag.FlagSet) {
	p.top.addFlag(flags, "write only the `N` highest")
	flags.BoolVar(&p.prove, "prove", false, "stop as soon as the error bound proves the order of the --top N")
	flags.StringVar(&p.sets.path, "seed-sets", "", "rank once for each set in this `FILE`: a set, a node and an optional weight on each line")
	addReportFlag(flags, &p.reportPath)
	p.model.addFlags(flags)
}

func addReportFlag(flags *pflag.FlagSet, path *string) {
	flags.StringVar(path, "report", "", "also write a page that opens offline to this HTML `FILE`")
	flagvalue.ForOutput(flags, "report")
}

func (p *pageRank) check(call *app.Call) error {
	switch err := p.top.check(); {
	case err != nil:
		return err
	case p.prove && p.top == 0:
		return app.Usagef("--prove needs --top N, the number of nodes whose order it is to prove")
	case p.prove && call.Given("rounds"):
		return app.Usagef("--rounds fixes the end, so it does not go with --prove")
	case call.Given("seed-sets"):
		return p.checkSetFlags(call)
	}
	return call.CheckOutput(p.reportPath)
}

func (p *pageRank) run(ctx context.Context, call *app.Call) error {
	if err := p.check(call); err != nil {
		return err
	}
	if err := p.prepare(ctx, call); err != nil {
		return err
	}
	defer p.close()
	if err := p.sets.open(ctx, call); err != nil {
		return err
	}
	defer p.sets.close()
	needs := app.Needs{NodeBytes: p.nodeBytes()}
	if p.reportPath != "" {
		seam.Of(call).KeepLinks()
	}
	if p.prove || p.reportPath != "" {
		needs.NodeBytes += 16
	}
	g, err := call.Graph(ctx, needs)
	if links := seam.Of(call).KeptLinks(); links != nil {
		defer links.Close()
	}
	if err != nil {
		return err
	}
	if p.sets.content != nil {
		return p.runSets(ctx, call, g)
	}

	start, proven := time.Now(), 0
	if p.prove {
		proven = int(p.top)
	}
	ranks, shortfall := p.rank(ctx, call, g, pagerank.ProveTop(proven))
	if isFatal(shortfall) {
		return shortfall
	}
	if reportSolve(call, start, ranks.Rounds(), ranks.ErrorBound()); p.prove {
		call.Stat("proven", shortfall == nil)
	}
	if p.prove && shortfall == nil {
		call.Notef("the order of the top %d is proven after round %d; the ranks' errors add up to less than %s",
			min(proven, g.Nodes()), ranks.Rounds(), roundedUp(ranks.ErrorBound()))
	}
	if err := p.write(ctx, call, g, ranks); err != nil {
		return err
	}
	if p.reportPath != "" {
		err = p.writeReport(ctx, call, g, ranks, shortfall)
	}
	return cmp.Or(err, shortfall)
}

func (p *pageRank) write(ctx context.Context, call *app.Call, g *graph.Graph, ranks *pagerank.Ranks) error {
	top, explain := p.top.of(call, g.Nodes())
	defer explain()
	columns, scale := []table.Column{{Name: "node", Kind: table.Text}, {Name: "rank", Kind: table.Float}}, p.scale(g)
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

func (p *pageRank) writeReport(ctx context.Context, call *app.Call, g *graph.Graph, ranks *pagerank.Ranks, shortfall error) error {
	page, err := report.OfRanks(ctx, report.Ranking{
		Inputs: call.Args, Graph: g, Ranks: ranks, Shortfall: shortfall, Links: seam.Of(call).KeptLinks(), Executor: call.Executor(),
		Damping: p.damping, Seeds: p.seeds.name, UniformDangling: p.uniformDangling, Bound: roundedUp(ranks.ErrorBound()),
	})
	if err != nil {
		return err
	}
	return writePage(ctx, call, p.reportPath, page)
}

func writePage(ctx context.Context, call *app.Call, path string, page []byte) error {
	return call.WriteFile(ctx, path, func(w io.Writer) error {
		_, err := w.Write(page)
		return err
	})
}
