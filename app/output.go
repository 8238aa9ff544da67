package app

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"syscall"

	"github.com/rondo/rondo/datasets/store"
	"github.com/rondo/rondo/datasets/table"
	"github.com/rondo/rondo/internal/output"
)

const standardStream = "-"

func isFile(path string) bool { return path != "" && path != standardStream }

// OnTerminal reports whether results go to a terminal, where they should be short.
func (c *Call) OnTerminal() bool { return !isFile(c.output) && isTerminal(os.Stdout) }

// WriteTable writes the command's result: to the -o file in the format of its
// name, aligned to a terminal, or else as TSV. Fill is as in [table.Table].
func (c *Call) WriteTable(ctx context.Context, columns []table.Column, fill func(*table.Rows) error) error {
	format := table.FormatOf(c.output)
	if c.OnTerminal() {
		format = table.Aligned
	}
	return c.Write(ctx, func(w io.Writer) error {
		return table.Table{Columns: columns, Fill: fill, Threads: c.threads}.Write(ctx, w, format)
	})
}

// Write lets fill write the command's result as it likes. A file appears whole
// or not at all, and a pipe that its reader closes is no error.
func (c *Call) Write(ctx context.Context, fill func(io.Writer) error) error {
	return c.writeTo(ctx, c.output, fill)
}

func (c *Call) writeTo(ctx context.Context, path string, fill func(io.Writer) error) (err error) {
	if isFile(path) {
		c.display.show("writing", 0, "")
		err = output.Write(path, fill)
	} else {
		c.display.clear()
		err = fill(interruptible{ctx, os.Stdout})
	}
	if errors.Is(err, syscall.EPIPE) {
		return nil
	}
	return err
}

// checkOutputs fails before the work, not after it.
func (c *Call) checkOutputs() error {
	if c.statsPath == standardStream && !isFile(c.output) || samePlace(c.output, c.statsPath) {
		return Usagef("the result and --stats would go to the same place")
	}
	for flag, path := range map[string]string{"output": c.output, "stats": c.statsPath} {
		if path == "" && c.Given(flag) {
			return Usagef("--%s needs a file name", flag)
		}
	}
	if err := table.FormatOf(c.output).Check(); err != nil {
		return Usagef("%w", err)
	}
	if isFile(c.statsPath) {
		if err := output.Check(c.statsPath); err != nil {
			return err
		}
	}
	switch {
	case c.writesStore():
		return store.CheckPlace(c.output)
	case isFile(c.output):
		return output.Check(c.output)
	}
	return nil
}

// samePlace reports whether two paths name one file or folder, now or once it is made.
func samePlace(a, b string) bool {
	if !isFile(a) || !isFile(b) {
		return false
	}
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA != nil || errB != nil {
		return filepath.Clean(a) == filepath.Clean(b)
	}
	return (infoA.Mode().IsRegular() || infoA.IsDir()) && os.SameFile(infoA, infoB)
}

// interruptible gives up on a write that a stalled reader holds up.
type interruptible struct {
	ctx context.Context
	w   io.Writer
}

func (i interruptible) Write(p []byte) (int, error) {
	done := make(chan error, 1)
	go func() {
		_, err := i.w.Write(p)
		done <- err
	}()
	select {
	case err := <-done:
		if err != nil {
			return 0, err
		}
		return len(p), nil
	case <-i.ctx.Done():
		return 0, i.ctx.Err()
	}
}
