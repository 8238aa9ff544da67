package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/datasets"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/numeric"
	"github.com/rondo/rondo/internal/output"
)

// A valueFile gives numbers to nodes. It is opened before the graph is loaded,
// so that a wrong path costs no wait, and read afterwards.
type valueFile struct {
	path, name, encoding string
	content              io.ReadCloser
}

func (f *valueFile) open(ctx context.Context, call *app.Call) (err error) {
	if f.path == "" {
		return nil
	}
	f.encoding = call.Flag("encoding")
	f.content, f.name, err = call.Open(ctx, f.path)
	return err
}

func (f *valueFile) close() {
	if f.content != nil {
		f.content.Close()
	}
}

// spare refuses to write the result or a report over the file, which has something.
func (f *valueFile) spare(call *app.Call, something string) error {
	for _, result := range []string{call.Flag("output"), call.Flag("report")} {
		if f.path != "" && result != "" && result != "-" && output.Same(f.path, result) {
			return app.Usagef("%s has %s, and would be overwritten", result, something)
		}
	}
	return nil
}

func knownTo(g *graph.Graph) func(name string) bool {
	return func(name string) bool {
		_, found := g.Find(name)
		return found
	}
}

func (f *valueFile) read(ctx context.Context, g *graph.Graph, each func(name string, value float64, given bool) error) error {
	return datasets.ReadValues(ctx, f.name, f.content, f.encoding, knownTo(g), each)
}

func addWeight(sum *numeric.Sum, weight float64) error {
	sum.Add(weight)
	return errors.Join(graph.CheckWeight(weight), graph.CheckWeight(max(1, sum.Value())))
}

// readSeeds adds up the weights of a name that comes again.
func (f *valueFile) readSeeds(ctx context.Context, g *graph.Graph) (iter.Seq2[string, float64], error) {
	sums := make([]numeric.Sum, g.Nodes())
	err := f.read(ctx, g, func(name string, weight float64, given bool) error {
		node, found := g.Find(name)
		if !found {
			return fmt.Errorf("the seed %s is not a node of the graph; correct it, or add it with --nodes", input.Quote(name))
		}
		if !given {
			weight = 1
		}
		return addWeight(&sums[node], weight)
	})
	weights := make([]float64, len(sums))
	for node, sum := range sums {
		if sum.Value() > 0 { // pages with no seed stay untouched
			weights[node] = sum.Value()
		}
	}
	if err == nil && slices.Max(weights) == 0 {
		err = &input.Error{File: f.name, Err: errors.New("there is no seed with a weight above 0"), Fix: "put a name and an optional weight on each line"}
	}
	return byName(g, weights, 0), err
}

func byName(g *graph.Graph, values []float64, absent float64) iter.Seq2[string, float64] {
	return func(yield func(string, float64) bool) {
		for node, value := range values {
			if value != absent && !yield(g.Name(node), value) {
				return
			}
		}
	}
}

// readRanks passes over names that the graph no longer has.
func (f *valueFile) readRanks(ctx context.Context, g *graph.Graph) (iter.Seq2[string, float64], error) {
	const absent = -1
	ranks := slices.Repeat([]float64{absent}, g.Nodes())
	err := f.read(ctx, g, func(name string, rank float64, given bool) error {
		node, found := g.Find(name)
		switch {
		case !given:
			return fmt.Errorf("%s has no rank; give an earlier result, with the columns node and rank", input.Quote(name))
		case found && ranks[node] != absent:
			return fmt.Errorf("%s has a rank further up too; remove one", input.Quote(name))
		case found:
			ranks[node] = rank
		}
		return nil
	})
	if err == nil && slices.Max(ranks) <= 0 {
		err = &input.Error{File: f.name, Err: errors.New("no node of this graph has a rank above 0 here"), Fix: "give an earlier result for the same graph"}
	}
	return byName(g, ranks, absent), err
}
