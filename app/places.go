package app

import (
	"cmp"
	"errors"
	"os"
	"slices"

	"github.com/rondo/rondo/datasets/table"
	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/output"
	"github.com/rondo/rondo/internal/storedir"
)

// checkOutputs fails before the work, not after it.
func (c *Call) checkOutputs() error {
	if c.statsPath == standardStream && !isFile(c.output) && c.uses&(Output|GraphOutput) != 0 || samePlace(c.output, c.statsPath) {
		return Usagef("the result and --stats would go to the same place")
	}
	if err := checkFormat(c.output, c.uses&(tableOutput|GraphOutput) != 0 && !c.writesStore()); err != nil {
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
// is an input, or is where another output goes. "-" is standard output, and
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
	for _, name := range c.mainInputs() {
		if err := spare(name, path); err != nil {
			return err
		}
	}
	c.furtherOutputs = append(c.furtherOutputs, path)
	if err := checkFormat(path, false); err != nil {
		return err
	}
	return c.checkPlace(path, output.Check)
}

// checkFormat allows a name such as x.json, unless the output is known to be a table.
func checkFormat(path string, isTable bool) error {
	if err := table.FormatOf(path).Check(); err != nil && (isTable || !errors.Is(err, output.ErrMisnamedTable)) {
		return Usagef("%w", err)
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
