package command

import (
	"cmp"
	"context"
	"os"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/crawl"
	pagetable "github.com/rondo/rondo/crawl/table"
	"github.com/rondo/rondo/internal/flagvalue"
	"github.com/rondo/rondo/internal/output"
	"github.com/rondo/rondo/internal/printable"
	"github.com/rondo/rondo/internal/seam"
)

func tableCommand() app.Command {
	return app.Command{
		Usage:   "table",
		Summary: "Keep crawls over time, and look up their pages",
		Help:    "A table is a folder, which one process at a time can open. Every graph command\ntakes it as its INPUT, with --at DATE for an earlier state.",
		Examples: `  rondo table add pages crawl-may.warc.gz
  rondo pagerank pages --at 2026-05-15`,
		Commands: []app.Command{tableAddCommand(), tableGetCommand(), tableScanCommand(), tableRankCommand(), tablePruneCommand(), tableDeleteCommand()},
	}
}

const tableChangeUses = app.KeyValue | app.Stats | app.OneMachine

// withTable opens the first argument.
func withTable(call *app.Call, mode pagetable.Mode, use func(*pagetable.Table) error) error {
	if len(call.Args) == 0 {
		return app.Usagef("give the table's folder")
	}
	for _, path := range []string{call.Flag("output"), call.Flag("stats")} {
		if path != "" && path != "-" && (output.Inside(call.Args[0], path) || output.Same(call.Args[0], path)) {
			return app.Usagef("%s would become a part of the table %s; write it somewhere else", path, call.Args[0])
		}
	}
	t, err := pagetable.Open(call.Args[0], mode)
	if err != nil {
		return err
	}
	return cmp.Or(use(t), t.Close())
}

func tableAddCommand() app.Command {
	var o pagetable.AddOptions
	return app.Command{
		Usage:   "add TABLE CRAWL...",
		Summary: "Add a crawl, and make the table if need be",
		Help: `CRAWL is WARC or WAT files, a folder of HTML, or Screaming Frog's export of links.
Crawls may be added in any order, and twice. If it is cut short, run it again.`,
		Examples: `  rondo table add pages crawl-may.warc.gz --contents
  rondo table add pages public/ --base-url https://example.org/ --date 2026-05-15`,
		Uses: tableChangeUses,
		Flags: func(flags *pflag.FlagSet) {
			flags.Var(flagvalue.Date(&o.Date, false), "date", "the `DATE` of captures that have none, such as 2026-05-15")
			flags.BoolVar(&o.Contents, "contents", false, "keep each page's HTML, compressed")
			flags.StringVar(&o.Crawl.BaseURL, "base-url", "", "read a folder of HTML as the site at this `URL`")
			flags.StringVar(&o.Crawl.Format, "format", "", "the inputs' `FORMAT`: "+strings.Join(crawl.Formats()[:3], ", ")+" (default guessed)")
			flags.StringVar(&o.Crawl.Delimiter, "delimiter", "", "an export's: tab, comma, semicolon or a `CHARACTER` (default guessed)")
			flags.StringVar(&o.Crawl.Encoding, "encoding", "", "the `NAME` of an export's encoding, such as windows-1252")
		},
		Run: func(ctx context.Context, call *app.Call) error { return addCrawl(ctx, call, o) },
	}
}

func addCrawl(ctx context.Context, call *app.Call, o pagetable.AddOptions) error {
	if len(call.Args) < 2 {
		return app.Usagef("give the table's folder, and then a crawl")
	} else if _, err := call.Files(); err != nil {
		return err
	}
	for _, path := range call.Args[1:] {
		if _, err := os.Stat(path); err != nil && path != "-" { // before a table is made
			return err
		} else if pagetable.Is(ctx, path) || output.Inside(path, call.Args[0]) {
			return app.Usagef("%s is a table, or holds this one; give the table first, and then crawls that lie apart from it", path)
		}
	}
	return withTable(call, pagetable.Create, func(t *pagetable.Table) error {
		start := time.Now()
		o.Crawl.Executor = seam.Of(call).QuietExecutor()
		added, err := t.Add(ctx, call.Args[1:], o)
		if err != nil {
			return err
		}
		for _, warning := range added.Warnings {
			call.Warnf("%s", warning)
		}
		call.Stat("captures", added.Captures)
		call.Stat("waiting_revisits", added.Waiting)
		call.Stat("left_out", added.LeftOut)
		call.Stat("seconds", time.Since(start).Seconds())
		call.Notef("stored in %s: %d captures; revisits that wait for their original: %d", printable.Line(call.Args[0]), added.Captures, added.Waiting)
		return nil
	})
}
