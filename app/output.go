package app

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/rondo/rondo/datasets/table"
	"github.com/rondo/rondo/internal/output"
	"github.com/rondo/rondo/internal/storedir"
	"github.com/rondo/rondo/iterate"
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

// WritePairs is [Call.WriteTable] for the result of a key/value job, which it closes.
func WritePairs[K, V table.Cell](ctx context.Context, c *Call, keyColumn, valueColumn string, pairs *iterate.Pairs[K, V]) error {
	defer pairs.Close()
	t := table.OfEach(keyColumn, valueColumn, pairs.Each)
	return c.WriteTable(ctx, t.Columns, t.Fill)
}

// Write lets fill write the command's result as it likes. A file appears whole
// or not at all, and a pipe that its reader closes is no error.
func (c *Call) Write(ctx context.Context, fill func(io.Writer) error) error {
	return c.writeTo(ctx, c.output, fill)
}

func (c *Call) writeTo(ctx context.Context, path string, fill func(io.Writer) error) (err error) {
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

// checkOutputs fails before the work, not after it.
func (c *Call) checkOutputs() error {
	if c.statsPath == standardStream && !isFile(c.output) || samePlace(c.output, c.statsPath) {
		return Usagef("the result and --stats would go to the same place")
	}
	if err := table.FormatOf(c.output).Check(); err != nil {
		return Usagef("%w", err)
	}
	if ext := strings.ToLower(filepath.Ext(c.output)); slices.Contains([]string{".bz2", ".xz", ".lz4", ".zip", ".7z"}, ext) {
		return Usagef("%s files cannot be written; give .gz or .zst", ext)
	}
	if isFile(c.statsPath) {
		if err := output.Check(c.statsPath); err != nil {
			return err
		}
	}
	switch {
	case c.writesStore():
		return storedir.CheckPlace(c.output)
	case isFile(c.output):
		return output.Check(c.output)
	}
	return nil
}

func samePlace(a, b string) bool { return isFile(a) && isFile(b) && output.Same(a, b) }

// spare refuses outputs that would harm an input, or be read as part of it next time.
func spare(input string, outputs ...string) error {
	file := input
	if input == standardStream {
		file = os.Stdin.Name()
	}
	for _, path := range outputs {
		switch {
		case input == "" || !isFile(path):
		case output.Same(file, path) || accompanies(path, input):
			return Usagef("%s is an input, and would be overwritten", path)
		case output.Inside(file, path):
			return Usagef("%s would become a part of the input %s; write it somewhere else", path, input)
		}
	}
	return nil
}

var companion = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(.*)\.(graph|properties|v|e)(\.gz|\.zst|\.bz2)?$`) })

// accompanies reports whether path is a file that is read beside a WebGraph or Graphalytics input.
func accompanies(path, input string) bool {
	a, b := companion().FindStringSubmatch(path), companion().FindStringSubmatch(input)
	return a != nil && b != nil && output.Same(a[1], b[1])
}
