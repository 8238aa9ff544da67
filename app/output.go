package app

import (
	"context"
	"errors"
	"io"
	"os"
	"syscall"

	"github.com/rondo/rondo/datasets/table"
	"github.com/rondo/rondo/internal/output"
	"github.com/rondo/rondo/iterate"
)

const standardStream = "-"

func isFile(path string) bool { return path != "" && path != standardStream }

// OnTerminal reports whether results go to a terminal, where they should be short.
func (c *Call) OnTerminal() bool { return c.onTerminal(c.output) }

func (c *Call) onTerminal(path string) bool {
	return !isFile(path) && (isTerminal(os.Stdout) || c.cluster.role == replica && c.cluster.replica.Terms().OutputOnTerminal)
}

// WriteTable writes the command's result: to the -o file in the format of its
// name, aligned to a terminal, or else as TSV. Fill is as in [table.Table].
// A name that promises another format, such as .json, is a usage error.
func (c *Call) WriteTable(ctx context.Context, columns []table.Column, fill func(*table.Rows) error) error {
	return c.WriteTableTo(ctx, c.output, columns, fill)
}

// WriteTableTo is [Call.WriteTable] for a path that has passed [Call.CheckOutput].
func (c *Call) WriteTableTo(ctx context.Context, path string, columns []table.Column, fill func(*table.Rows) error) error {
	if err := checkFormat(path, true); err != nil {
		return err
	}
	format := table.FormatOf(path)
	if c.onTerminal(path) {
		format = table.Aligned
	}
	return c.WriteFile(ctx, path, func(w io.Writer) error {
		return table.Table{Columns: columns, Fill: fill, Threads: c.threads}.Write(ctx, w, format)
	})
}

// WritePairs is [Call.WriteTable] for the result of a key/value job, which it closes.
func WritePairs[K, V table.Cell](ctx context.Context, c *Call, keyColumn, valueColumn string, pairs *iterate.Pairs[K, V]) error {
	defer pairs.Close()
	t := table.OfEach(keyColumn, valueColumn, pairs.Each)
	return c.WriteTable(ctx, t.Columns, t.Fill)
}

// Write lets fill write the command's result as it likes. A file appears whole
// or not at all, and a pipe that its reader closes is no error.
func (c *Call) Write(ctx context.Context, fill func(io.Writer) error) error {
	return c.WriteFile(ctx, c.output, fill)
}

// WriteFile is [Call.Write] for a path that has passed [Call.CheckOutput].
func (c *Call) WriteFile(ctx context.Context, path string, fill func(io.Writer) error) (err error) {
	if path, err = c.placeOf(path); err != nil {
		return err
	}
	if isFile(path) && !output.IsStream(path) {
		c.display.show("writing", 0, "")
		unmetered := fill
		fill = func(w io.Writer) error { return unmetered(c.display.meter(w)) }
	} else {
		c.display.clear()
	}
	if isFile(path) {
		err = output.Write(ctx, path, fill)
	} else {
		err = fill(output.Interruptible(ctx, os.Stdout))
	}
	if errors.Is(err, syscall.EPIPE) {
		return nil
	}
	return err
}
