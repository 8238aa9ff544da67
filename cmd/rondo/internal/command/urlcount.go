package command

import (
	"context"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/jobs/lines"
	"github.com/rondo/rondo/jobs/text"
)

func urlCountCommand() app.Command {
	return app.Command{
		Usage:   "urlcount FILE...",
		Summary: "Count the requests for each URL in Apache or nginx access logs",
		Help: `The logs are in the common or the combined format. The result has the columns
url and count, in byte order, with each URL as the log has it.` + textHelp,
		Examples: `  rondo urlcount access.log access.log.*.gz -o urls.csv
  rondo urlcount access.log --skip-bad 100`,
		Uses: textFeatures | tableOutput,
		Run: func(ctx context.Context, call *app.Call) error {
			paths, err := call.Files()
			if err != nil {
				return err
			}
			counts, err := text.URLCount(ctx, lines.Of(paths...), call.Executor())
			if err != nil {
				return err
			}
			if n := counts.Counters[text.RequestsWithoutURL]; n > 0 {
				call.Warnf("requests that name no URL, and are left out: %d", n)
			}
			return app.WritePairs(ctx, call, "url", "count", counts)
		},
	}
}
