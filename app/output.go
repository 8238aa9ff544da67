package app

import (
	"cmp"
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
	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/output"
	"github.com/rondo/rondo/internal/storedir"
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
func (c *Call) WriteTable(ctx context.Context, columns []table.Column, fill func(*table.Rows) error) error {
	return c.WriteTableTo(ctx, c.output, columns, fill)
}

// WriteTableTo is [Call.WriteTable] for a path that has passed [Call.CheckOutput].
func (c *Call) WriteTableTo(ctx context.Context, path string, columns []table.Column, fill func(*table.Rows) error) error {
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

// checkOutputs fails before the work, not after it.
func (c *Call) checkOutputs() error {
	if c.statsPath == standardStream && !isFile(c.output) && c.uses&(Output|GraphOutput) != 0 || samePlace(c.output, c.statsPath) {
		return Usagef("the result and --stats would go to the same place")
	}
	if err := checkFormat(c.output); err != nil {
		return err
	}
	if err := c.checkPlace(c.statsPath, output.Check); err != nil {
		return err
	}
	if c.writesStore() {
		return c.checkPlace(c.output, storedir.CheckPlace)
	}
	return c.checkPlace(c.output, output.Check)
}

// checkPlace leaves a URL to the cluster's store.
func (c *Call) checkPlace(name string, check func(path string) error) error {
	if !isFile(name) || c.cluster.role == replica || files.IsStoreURL(name) {
		return c.refuseURL(name)
	}
	return check(name)
}

// CheckOutput refuses, before the work, a further output that cannot be written,
// is an argument, or is where another output goes. "-" is standard output, and
// "" is no output.
func (c *Call) CheckOutput(path string) error {
	if path == "" {
		return nil
	}
	others := append([]string{c.statsPath}, c.furtherOutputs...)
	if c.uses&(Output|GraphOutput) != 0 {
		others = append(others, cmp.Or(c.output, standardStream))
	}
	if slices.ContainsFunc(others, func(other string) bool { return other == path || samePlace(other, path) }) {
		return Usagef("two outputs would go to the same place, %s", cmp.Or(map[string]string{standardStream: "standard output"}[path], path))
	}
	for _, input := range c.Args {
		if err := spare(input, path); err != nil {
			return err
		}
	}
	c.furtherOutputs = append(c.furtherOutputs, path)
	if err := checkFormat(path); err != nil {
		return err
	}
	return c.checkPlace(path, output.Check)
}

func checkFormat(path string) error {
	if err := table.FormatOf(path).Check(); err != nil {
		return Usagef("%w", err)
	}
	if ext := strings.ToLower(filepath.Ext(path)); slices.Contains([]string{".bz2", ".xz", ".lz4", ".zip", ".7z"}, ext) {
		return Usagef("%s files cannot be written; give .gz or .zst", ext)
	}
	return nil
}

func samePlace(a, b string) bool { return isFile(a) && isFile(b) && output.Same(pathOf(a), pathOf(b)) }

// pathOf lets a file:// URL be compared with a path.
func pathOf(name string) string {
	path, _ := files.PathOf(name)
	return path
}

// spare refuses outputs that would harm an input, or be read as part of it next time.
func spare(input string, outputs ...string) error {
	file := pathOf(input)
	if input == standardStream {
		file = os.Stdin.Name()
	}
	for _, path := range outputs {
		switch {
		case input == "" || !isFile(path):
		case output.Same(file, pathOf(path)) || accompanies(path, input):
			return Usagef("%s is an input, and would be overwritten", path)
		case output.Inside(file, pathOf(path)):
			return Usagef("%s would become a part of the input %s; write it somewhere else", path, input)
		}
	}
	return nil
}

var companion = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(.*)\.(graph|properties|v|e)(\.gz|\.zst|\.bz2)?$`) })

// accompanies reports whether path is a file that is read beside a WebGraph or Graphalytics input.
func accompanies(path, input string) bool {
	a, b := companion().FindStringSubmatch(path), companion().FindStringSubmatch(input)
	return a != nil && b != nil && output.Same(pathOf(a[1]), pathOf(b[1]))
}
