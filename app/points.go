package app

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/rondo/rondo/datasets"
	"github.com/rondo/rondo/datasets/points"
	"github.com/rondo/rondo/internal/input"
)

// pointBytes is room for a value of 8 bytes, both in the job's state and in its result.
const pointBytes = 16

// Points reads the arguments as one matrix, by the [PointsInput] flags. It
// records points, dimensions and load_seconds with [Call.Stat].
func (c *Call) Points(ctx context.Context) (*points.Matrix, error) {
	if err := c.takeInputs("give a file of points, or - for standard input"); err != nil {
		return nil, err
	}
	if c.Given("columns") && len(c.pointColumns) == 0 {
		return nil, Usagef("--columns is empty; leave it out to use all columns")
	}
	start := time.Now()
	m, err := c.readPoints(ctx, points.Options{
		Columns: c.pointColumns, Format: c.input.Format, Header: c.input.Header, Delimiter: c.input.Delimiter, Encoding: c.input.Encoding,
		Threads: c.threads, Budget: c.budget(pointBytes),
		Progress: func(bytes, total int64) { c.Progress(datasets.Progress{Step: "reading", Bytes: bytes, Total: total}) },
	})
	if err != nil {
		return nil, err
	}
	if err := c.accept(m, c.Args...); err != nil {
		return nil, err
	}
	count, dimensions := m.Dims()
	seconds := time.Since(start).Seconds()
	c.Stat("points", count)
	c.Stat("dimensions", dimensions)
	c.Stat("load_seconds", seconds)
	c.Summaryf("read %d points of %d dimensions in %.2f s", count, dimensions, seconds)
	return m, nil
}

// PointsLike reads further points, such as centres to start from, as
// [points.ReadLike] does. An output that has passed [Call.CheckOutput] may
// replace them, as new centres do old ones.
func (c *Call) PointsLike(ctx context.Context, path string, like *points.Matrix) (*points.Matrix, error) {
	if err := c.takeFurther(path, c.output, c.statsPath); err != nil {
		return nil, err
	}
	m, err := points.ReadLike(ctx, path, like)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(c.accept(m, path), c.checkpoints.notePoints(path, m)); err != nil {
		return nil, err
	}
	return m, nil
}

// accept prints the warnings about a matrix, and refuses an empty one.
func (c *Call) accept(m *points.Matrix, paths ...string) error {
	for _, warning := range m.Warnings() {
		c.Warnf("%s", warning)
	}
	if count, _ := m.Dims(); count > 0 {
		return nil
	}
	var names []string
	for _, path := range paths {
		names = append(names, input.NameOf(path))
	}
	return fmt.Errorf("%s: the input is empty: it has no points", strings.Join(names, ", "))
}
