package command

import (
	"context"
	"time"

	"github.com/rondo/rondo/app"
	pagetable "github.com/rondo/rondo/crawl/table"
	"github.com/rondo/rondo/internal/flagvalue"
	"github.com/rondo/rondo/internal/printable"
	"github.com/rondo/rondo/internal/seam"
)

func tableRankCommand() app.Command {
	m := new(model)
	return app.Command{
		Usage:   "rank TABLE",
		Summary: "Store the pages' ranks as a new version",
		Help:    "It starts from the last ranks. The version has the date of --at, or else this moment's.",
		Examples: `  rondo table rank pages
  rondo table rank pages --at 2026-05-15 --internal`,
		Uses:  app.GraphInput | app.Stats | app.OneMachine,
		Flags: m.addFlags,
		Run:   m.rankTable,
	}
}

func (m *model) rankTable(ctx context.Context, call *app.Call) error {
	switch {
	case len(call.Args) != 1:
		return app.Usagef("give the table's folder")
	case call.Flag("level") != "page" || call.Given("rounds") || m.scaleByNodes:
		return app.Usagef("a table keeps the converged ranks of pages, which add up to 1; for --level, --rounds or --scale, use rondo pagerank")
	}
	if err := withTable(call, pagetable.Read, func(*pagetable.Table) error { return nil }); err != nil {
		return err
	}
	defer m.close()
	if err := m.prepare(ctx, call); err != nil {
		return err
	}
	const startBytes = 16
	g, err := call.Graph(ctx, app.Needs{NodeBytes: m.nodeBytes() + startBytes})
	if err != nil {
		return err
	}
	options, err := m.options(ctx, call, g)
	if err != nil {
		return err
	}
	at, start := time.Now(), time.Now()
	if call.Given("at") {
		_ = flagvalue.Date(&at, true).Set(call.Flag("at")) // it has passed once
	}
	if at.After(start) && at.Sub(start) < 24*time.Hour { // the end of today would hide a later ranking of today
		at = start
	}
	return withTable(call, pagetable.Write, func(t *pagetable.Table) error {
		ranks, err := t.Rank(ctx, g, at, seam.Of(call).QuietExecutor(), options...)
		if !isFatal(err) {
			reportSolve(call, start, ranks.Rounds(), ranks.ErrorBound())
			call.Notef("stored in %s: %d ranks at %s", printable.Line(call.Args[0]), ranks.Len(), at.UTC().Format(time.RFC3339))
		}
		return err
	})
}
