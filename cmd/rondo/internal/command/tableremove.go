package command

import (
	"cmp"
	"context"
	"errors"

	"github.com/spf13/pflag"

	"github.com/rondo/rondo/app"
	pagetable "github.com/rondo/rondo/crawl/table"
	"github.com/rondo/rondo/internal/flagvalue"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/printable"
	"github.com/rondo/rondo/internal/seam"
)

func tablePruneCommand() app.Command {
	var keep pagetable.Keep
	return app.Command{
		Usage:   "prune TABLE",
		Summary: "Remove old versions for good",
		Help:    "With both flags, all that either keeps stays. By itself, --since drops a page\nthat has not been captured since.",
		Examples: `  rondo table prune pages --versions 3
  rondo table prune pages --since 2026-01-01 --versions 1`,
		Uses: tableChangeUses,
		Flags: func(flags *pflag.FlagSet) {
			flags.IntVar(&keep.Versions, "versions", 0, "keep the last `N` captures and ranks of each page")
			flags.Var(flagvalue.Date(&keep.Since, false), "since", "keep those from this `DATE` on")
		},
		Run: func(ctx context.Context, call *app.Call) error {
			if len(call.Args) > 1 || keep.Versions < 1 && (call.Given("versions") || keep.Since.IsZero()) {
				return app.Usagef("give one table, and what to keep: --versions N of at least 1, or --since DATE")
			}
			return withTable(call, pagetable.Write, func(t *pagetable.Table) error {
				removed, err := t.Prune(ctx, keep, seam.Of(call).QuietExecutor())
				return reportRemoved(call, removed, err)
			})
		},
	}
}

func reportRemoved(call *app.Call, captures int64, err error) error {
	if err == nil {
		call.Stat("removed_captures", captures)
		call.Notef("removed from %s: %d captures", printable.Line(call.Args[0]), captures)
	}
	return err
}

func tableDeleteCommand() app.Command {
	var domain string
	return app.Command{
		Usage:   "delete TABLE [URL...]",
		Summary: "Remove a page or a domain for good",
		Help:    "All its versions go, and the anchors that it gave to other pages. Their links to it stay.",
		Examples: `  rondo table delete pages https://example.org/a
  rondo table delete pages --domain example.org`,
		Uses: tableChangeUses,
		Flags: func(flags *pflag.FlagSet) {
			flags.StringVar(&domain, "domain", "", "remove all pages of this `HOST` and its subdomains")
		},
		Run: func(ctx context.Context, call *app.Call) error {
			if (domain == "") == (len(call.Args) < 2) {
				return app.Usagef("give the table's folder, and then either URLs or --domain")
			}
			return withTable(call, pagetable.Write, func(t *pagetable.Table) error {
				if domain != "" {
					removed, err := t.DeleteDomain(ctx, seam.Of(call).QuietExecutor(), domain)
					if err == nil && removed == 0 {
						call.Warnf("the table had no capture in the domain %s", input.Quote(domain))
					}
					return reportRemoved(call, removed, err)
				}
				rows, missing, err := findRows(ctx, t, call.Args[1:])
				if err != nil {
					return err
				}
				// Even with no rows, this completes one that was cut short.
				removed, err := t.Delete(ctx, seam.Of(call).QuietExecutor(), rows...)
				return cmp.Or(reportRemoved(call, removed, err), errors.Join(missing...))
			})
		},
	}
}
