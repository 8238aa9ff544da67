package command

import (
	"context"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/datasets/table"
	"github.com/rondo/rondo/jobs/text"
)

func sortCommand() app.Command {
	return app.Command{
		Usage:   "sort FILE...",
		Summary: "Sort the lines of some files by their bytes",
		Help: `The result is what LC_ALL=C sort gives, and -o may name one of the inputs. A
Parquet or Arrow file gets the column line.` + textHelp,
		Examples: `  rondo sort urls.txt -o sorted.txt
  rondo sort huge.txt --memory 512MiB --temp scratch -o sorted.txt.zst`,
		Uses:  textFeatures | app.InPlace,
		Flags: addRawFlag,
		Run:   runSort,
	}
}

func runSort(ctx context.Context, call *app.Call) error {
	files, err := exactLines(call)
	if err != nil {
		return err
	}
	sorted, err := text.Sort(ctx, files, call.Executor())
	if err != nil {
		return err
	}
	defer sorted.Close()
	eachLine := func(put func(line string) error) error {
		return sorted.Each(ctx, func(line string, _ struct{}) error { return put(line) })
	}
	if format := table.FormatOf(call.Flag("output")); format != table.Parquet && format != table.Arrow {
		return writeLines(ctx, call, eachLine)
	}
	return call.WriteTable(ctx, []table.Column{{Name: "line", Kind: table.Text}}, func(rows *table.Rows) error {
		return eachLine(func(line string) error {
			rows.String(line)
			return rows.End()
		})
	})
}
