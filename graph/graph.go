package graph

import (
	"context"
	"iter"
	"runtime"

	"github.com/rondo/rondo/internal/names"
	"github.com/rondo/rondo/internal/tile"
)

// MaxNodes is the most nodes that a graph can have.
const MaxNodes = 1<<31 - 1

// A Graph never changes, so any number of goroutines may use it at once.
// Methods that take a node expect a number from 0 to Nodes()-1.
type Graph struct {
	layout //nolint:unused // tile.Of reaches it through a promoted method.

	cells  names.Cache
	visits visits
}

type layout = tile.Holder //nolint:unused // As above.

// An Edge joins two nodes, given by number. Without weights, Weight is 1.
type Edge struct {
	Source, Target int
	Weight         float64
}

// Nodes returns the number of nodes.
func (g *Graph) Nodes() int { return tile.Of(g).Nodes }

// Edges returns the number of directed edges, after the rules were applied.
func (g *Graph) Edges() int64 {
	near, far := tile.Of(g).Edges()
	return near + far
}

// Rules returns the rules that the graph was built by.
func (g *Graph) Rules() Rules { return tile.Of(g).Rules }

// Weighted reports whether any edge was added with a weight.
func (g *Graph) Weighted() bool { return tile.Of(g).Weighted }

// Name returns the name of a node.
func (g *Graph) Name(node int) string { return string(g.AppendName(nil, node)) }

// AppendName appends the name of a node to text.
func (g *Graph) AppendName(text []byte, node int) []byte {
	defer runtime.KeepAlive(g) // a store is unmapped once its graph is garbage
	return tile.Of(g).Names.Append(text, node)
}

// Find returns the number of the node with a name.
func (g *Graph) Find(name string) (node int, found bool) {
	defer runtime.KeepAlive(g)
	return tile.Of(g).Names.Find([]byte(name))
}

// OutWeight returns the total weight of the edges that leave a node (its
// out-degree, if there are no weights), plus its [Graph.LostWeight]. In a graph
// that does not fit its budget, both are quick only in about node order.
func (g *Graph) OutWeight(node int) float64 {
	defer runtime.KeepAlive(g)
	t, i := g.visits.locate(tile.Of(g), node)
	return t.OutWeight[i]
}

// All yields every edge, in order of target, then source, then weight.
func (g *Graph) All() iter.Seq[Edge] {
	return func(yield func(Edge) bool) {
		defer runtime.KeepAlive(g)
		set := tile.Of(g)
		var lists tile.Unsliced
		for p := range set.Partitions() {
			if err := lists.Load(context.Background(), set, p); err != nil {
				panic(err)
			}
			for target, end := set.Span(p); target < end; target++ {
				plain, runs := lists.Runs(target)
				for _, run := range runs {
					for entry := run[0]; entry < run[1]; entry++ {
						if !yield(Edge{int(plain.Sources[entry]), target, plain.Weight(entry)}) {
							return
						}
					}
				}
			}
		}
	}
}
