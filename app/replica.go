package app

import (
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"fmt"
	"io"
	"slices"

	"github.com/rondo/rondo/datasets/points"
	"github.com/rondo/rondo/datasets/store"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/hosted"
	"github.com/rondo/rondo/internal/output"
	"github.com/rondo/rondo/internal/paged"
	"github.com/rondo/rondo/internal/seam"
)

// buildGraph runs build, which may set the summary. On a cluster one worker does,
// and each then reads only its own partitions from the store.
func (c *Call) buildGraph(ctx context.Context, reads []string, build func(context.Context) (*graph.Graph, error)) (*graph.Graph, error) {
	if c.cluster.role == alone {
		return build(ctx)
	}
	const name = "graph.rondo"
	made, summary, err := c.cluster.replica.Once(ctx, hosted.Making{Name: name, Reads: reads}, func(ctx context.Context, path string) ([]byte, error) {
		g, err := build(ctx)
		if err == nil {
			c.display.show("writing", 0, "")
			err = store.Write(ctx, path, g)
		}
		var summary bytes.Buffer
		err = cmp.Or(err, gob.NewEncoder(&summary).Encode(c.summary))
		return summary.Bytes(), err
	})
	if err = cmp.Or(err, gob.NewDecoder(bytes.NewReader(summary)).Decode(&c.summary)); err != nil {
		return nil, err
	}
	return store.OpenWithin(files.With(ctx, made), name, c.threads, c.storeBudget())
}

// storeBudget has a worker read only what its own partitions need.
func (c *Call) storeBudget() graph.Budget {
	if c.cluster.role == replica && !c.needs.Whole {
		return paged.OnDemand(c.input.Budget)
	}
	return c.input.Budget
}

// readPoints is the same for a matrix, of which each site parses its own part.
func (c *Call) readPoints(ctx context.Context, options points.Options) (all *points.Matrix, _ error) {
	if c.cluster.role == alone {
		return points.Read(ctx, c.Args, options)
	}
	saved, bySite := seam.Of(options), [][]string{c.Args}
	if c.sites.layout != nil {
		bySite = slices.DeleteFunc(c.sites.layout.Names(), func(names []string) bool { return len(names) == 0 })
	}
	for site, names := range bySite {
		what := hosted.Making{Name: fmt.Sprint("points-", site), Reads: names, IsPart: true}
		made, _, err := c.cluster.replica.Once(ctx, what, func(ctx context.Context, path string) ([]byte, error) {
			m, err := saved.ReadAfter(ctx, names, options, all)
			if err != nil {
				return nil, err
			}
			return nil, output.Write(ctx, path, func(w io.Writer) error { return saved.Save(ctx, m, w) })
		})
		if err != nil {
			return nil, err
		}
		part, err := saved.OpenSaved(files.With(ctx, made), what.Name, options.Budget)
		if err == nil && all != nil {
			part, err = saved.Join(all, part)
		}
		if all = part; err != nil {
			return nil, err
		}
	}
	return all, nil
}

// placeOf returns the path at which this process writes an output.
func (c *Call) placeOf(name string) (string, error) {
	if c.cluster.role == replica && isFile(name) {
		return c.cluster.replica.Place(name)
	}
	return name, c.scout()
}

func (c *Call) statWorkers() {
	if c.cluster.role == replica {
		workers, counts := c.cluster.replica.Shares()
		c.Stat("workers", workers)
		c.Stat("cluster", counts)
	}
}
