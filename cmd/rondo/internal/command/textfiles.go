package command

import (
	"bufio"
	"context"
	"io"
	"strings"

	"github.com/spf13/pflag"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/internal/output"
	"github.com/rondo/rondo/internal/printable"
	"github.com/rondo/rondo/jobs/lines"
)

// What the commands on text files share.
const (
	textFeatures = app.KeyValue | app.Output | app.Stats
	textHelp     = `

A FILE may be compressed with gzip, zstd or bzip2, or be a folder, or - for
standard input.`
)

func addRawFlag(flags *pflag.FlagSet) {
	flags.Bool("raw", false, "take a file's bytes as they are, even if they look compressed")
}

// exactLines reads the arguments as coreutils would.
func exactLines(call *app.Call) (lines.Files, error) {
	paths, err := call.Files()
	if call.Flag("raw") == "true" {
		return lines.Of(paths...).Exact().Raw(), err
	}
	return lines.Of(paths...).Exact(), err
}

// writeLines writes a result that is no table.
func writeLines(ctx context.Context, call *app.Call, fill func(put func(line string) error) error) error {
	onTerminal := call.OnTerminal()
	return call.Write(ctx, func(w io.Writer) error {
		return output.Compress(w, call.Flag("output"), func(w io.Writer) error {
			buffered := bufio.NewWriterSize(w, 256<<10)
			err := fill(func(line string) error {
				if onTerminal {
					line = printable.Lines(strings.TrimSuffix(line, "\r"))
				}
				_, _ = buffered.WriteString(line) // the next call has any error too
				return buffered.WriteByte('\n')
			})
			if err != nil {
				return err
			}
			return buffered.Flush()
		})
	})
}
