package gonumgraph

import (
	"context"
	"errors"
	"fmt"
	"math"

	gonum "gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/multi"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/names"
)

// A Node is a gonum node that knows its name in the graph that it came from.
type Node struct {
	Name string
	id   int64
}

// ID implements gonum's graph.Node.
func (n Node) ID() int64 { return n.id }

// ErrSelfLoop is wrapped by the error of [ToSimple] for a graph with a self-loop.
var ErrSelfLoop = errors.New("gonum's simple graphs cannot hold a self-loop")

// ToMulti copies g into a multigraph with a line for each edge, so repeats and
// self-loops are kept.
func ToMulti(ctx context.Context, g *graph.Graph) (*multi.WeightedDirectedGraph, error) {
	result := multi.NewWeightedDirectedGraph()
	err := copyTo(ctx, g, result, func(from, to gonum.Node, weight float64) error {
		result.SetWeightedLine(result.NewWeightedLine(from, to, weight))
		return nil
	})
	if err != nil {
		return nil, err
	}
	return result, nil
}

// ToSimple copies g into a simple graph. Repeats become one edge with the sum
// of their weights, which leaves PageRank as it was. A self-loop is an error.
// As gonum's path searches expect, the result gives the weight 0 from a node to
// itself, and +Inf where there is no edge.
func ToSimple(ctx context.Context, g *graph.Graph) (*simple.WeightedDirectedGraph, error) {
	result := simple.NewWeightedDirectedGraph(0, math.Inf(1))
	err := copyTo(ctx, g, result, func(from, to gonum.Node, weight float64) error {
		if from.ID() == to.ID() {
			return fmt.Errorf("%w, and %.80q has one: use ToMulti, or build with DropSelfLoops", ErrSelfLoop, from.(Node).Name)
		}
		if earlier, repeated := result.Weight(from.ID(), to.ID()); repeated {
			weight += earlier
		}
		result.SetWeightedEdge(result.NewWeightedEdge(from, to, weight))
		return nil
	})
	if err != nil {
		return nil, err
	}
	return result, nil
}

func copyTo(ctx context.Context, g *graph.Graph, result gonum.NodeAdder, link func(from, to gonum.Node, weight float64) error) error {
	if g == nil {
		return errNil
	}
	nodes, byName := make([]gonum.Node, g.Nodes()), namesAreIDs(g)
	for number := range nodes {
		if err := ctx.Err(); err != nil {
			return err
		}
		node := Node{Name: g.Name(number), id: int64(number)}
		if byName {
			node.id, _ = names.ParseID([]byte(node.Name))
		}
		nodes[number] = node
		result.AddNode(nodes[number])
	}
	for e := range g.All() {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := link(nodes[e.Source], nodes[e.Target], e.Weight); err != nil {
			return err
		}
	}
	return nil
}

func namesAreIDs(g *graph.Graph) bool {
	for node := range g.Nodes() {
		if _, ok := names.ParseID([]byte(g.Name(node))); !ok {
			return false
		}
	}
	return true
}
