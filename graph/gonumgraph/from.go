package gonumgraph

import (
	"context"
	"errors"

	gonum "gonum.org/v1/gonum/graph"

	"github.com/rondo/rondo/graph"
)

var errNil = errors.New("the graph is nil")

// From copies any gonum graph, isolated nodes included, and names the nodes by
// their ids. An undirected edge becomes an edge in each direction, but a
// self-loop only one. Each line of a multigraph is an edge. Weights are kept,
// and must pass [graph.CheckWeight].
func From(ctx context.Context, source gonum.Graph) (*graph.Graph, error) {
	if source == nil {
		return nil, errNil
	}
	b := graph.NewBuilder(graph.Rules{})
	batch := b.NewBatch()
	var out outLinks
	for nodes := source.Nodes(); nodes.Next(); {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		from := nodes.Node().ID()
		batch.AddNodeIDs([]int64{from})
		out.ends, out.weights = out.ends[:0], out.weights[:0]
		for targets := source.From(from); targets.Next(); {
			out.add(source, from, targets.Node().ID())
		}
		batch.AddIDs(out.ends, out.weights)
	}
	return b.Build(ctx)
}

// outLinks are one node's edges, in the form that [graph.Batch.AddIDs] takes.
type outLinks struct {
	ends    []int64
	weights []float64
}

// add asks for lines first, since gonum's multigraphs also pose as simple ones.
func (o *outLinks) add(source gonum.Graph, from, to int64) {
	switch source := source.(type) {
	case gonum.WeightedMultigraph:
		for lines := source.WeightedLines(from, to); lines.Next(); {
			o.ends, o.weights = append(o.ends, from, to), append(o.weights, lines.WeightedLine().Weight())
		}
	case gonum.Multigraph:
		for lines := source.Lines(from, to); lines.Next(); {
			o.ends = append(o.ends, from, to)
		}
	case gonum.Weighted:
		o.ends, o.weights = append(o.ends, from, to), append(o.weights, source.WeightedEdge(from, to).Weight())
	default:
		o.ends = append(o.ends, from, to)
	}
}
