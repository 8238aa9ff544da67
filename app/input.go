package app

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/rondo/rondo/internal/input"
)

// mainInputs returns the files of --nodes and --names, which may be "", and the arguments.
func (c *Call) mainInputs() []string {
	return append([]string{c.input.Nodes, c.input.Names}, c.Args...)
}

func (c *Call) takeInputs(ifNone string) error {
	if err := c.nameSiteInputs(); err != nil {
		return err
	} else if len(c.Args) == 0 {
		return Usagef("%s", ifNone)
	}
	if err := c.checkTable(); err != nil {
		return err
	}
	outputs := []string{c.output, c.statsPath}
	if c.uses&InPlace != 0 {
		outputs = outputs[1:]
	}
	for _, path := range c.mainInputs() {
		if err := cmp.Or(c.take(path), spare(path, outputs...)); err != nil {
			return err
		}
	}
	return c.scout()
}

// Files returns the arguments, once it has checked that there are some, and
// that no output would harm them.
func (c *Call) Files() ([]string, error) {
	if err := c.takeInputs("give a file, or - for standard input"); err != nil {
		return nil, err
	}
	return c.Args, nil
}

// Open opens a further input, plain or compressed, or standard input for "-".
// The name is for messages. The result may replace it, as a new result does an old one.
func (c *Call) Open(ctx context.Context, path string) (content io.ReadCloser, name string, err error) {
	if err := c.takeFurther(path, c.statsPath); err != nil {
		return nil, "", err
	}
	file, err := input.Open(ctx, path, nil)
	if err != nil {
		return nil, "", err
	}
	return c.checkpoints.watch(path, file), file.Name, nil
}

func (c *Call) takeFurther(path string, outputs ...string) error {
	if err := cmp.Or(c.take(path), spare(path, outputs...)); err != nil {
		return err
	}
	return c.scout()
}

func (c *Call) take(path string) error {
	if path == standardStream && slices.Contains(c.inputs, path) {
		return Usagef("standard input can be read only once, but - is given twice")
	}
	c.inputs = append(c.inputs, path)
	return c.refuseURL(path)
}
