package command

import (
	"context"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/jobs/text"
)

func wordCountCommand() app.Command {
	return app.Command{
		Usage:   "wordcount FILE...",
		Summary: "Count each word of some files",
		Help: `A word is a run of bytes between ASCII white space. The result has the columns
word and count, in byte order.` + textHelp,
		Examples: `  rondo wordcount books/ -o counts.tsv
  rondo wordcount dump.txt.gz --memory 512MiB -o counts.parquet`,
		Uses:  textFeatures | tableOutput,
		Flags: addRawFlag,
		Run: func(ctx context.Context, call *app.Call) error {
			files, err := exactLines(call)
			if err != nil {
				return err
			}
			counts, err := text.WordCount(ctx, files.Wrapped(), call.Executor())
			if err != nil {
				return err
			}
			return app.WritePairs(ctx, call, "word", "count", counts)
		},
	}
}
