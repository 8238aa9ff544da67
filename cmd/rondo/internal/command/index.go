package command

import (
	"context"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/datasets/table"
	"github.com/rondo/rondo/jobs/text"
)

func indexCommand() app.Command {
	return app.Command{
		Usage:   "index FILE...",
		Summary: "List the documents that hold each word, with counts",
		Help: `Each file is a document, and words are as in wordcount. The result has the
columns word, document and count, in byte order of the first two.` + textHelp,
		Examples: `  rondo index notes/ -o index.parquet`,
		Uses:     textFeatures | tableOutput,
		Flags:    addRawFlag,
		Run:      runIndex,
	}
}

func runIndex(ctx context.Context, call *app.Call) error {
	files, err := exactLines(call)
	if err != nil {
		return err
	}
	index, err := text.Index(ctx, files.Wrapped(), call.Executor())
	if err != nil {
		return err
	}
	defer index.Close()
	columns := []table.Column{{Name: "word", Kind: table.Text}, {Name: "document", Kind: table.Text}, {Name: "count", Kind: table.Integer}}
	return call.WriteTable(ctx, columns, func(rows *table.Rows) error {
		return index.Each(ctx, func(posting text.Posting, count int64) error {
			rows.String(posting.Word)
			rows.String(posting.Document)
			rows.Integer(count)
			return rows.End()
		})
	})
}
