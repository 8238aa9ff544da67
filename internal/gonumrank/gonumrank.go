// Package gonumrank runs gonum's PageRank as a peer: with self-loops, and to an error in L1.
package gonumrank

import (
	"math"

	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/iterator"
	"gonum.org/v1/gonum/graph/network"
	"gonum.org/v1/gonum/graph/simple"
)

// A Graph is gonum's simple graph, with the self-loops that it cannot hold on
// the side. Its multigraph can, but would be unfair to it: that takes several
// times the time and the memory.
type Graph struct {
	simpleGraph
	loops map[int64]float64
}

type simpleGraph interface {
	graph.Directed
	graph.NodeAdder
}

// New returns a graph that ignores weights.
func New() *Graph { return &Graph{simple.NewDirectedGraph(), map[int64]float64{}} }

// NewWeighted returns a graph that keeps them.
func NewWeighted() *Graph { return &Graph{simple.NewWeightedDirectedGraph(0, 0), map[int64]float64{}} }

// AddNode adds a node, unless it is there.
func (g *Graph) AddNode(id int64) {
	if g.Node(id) == nil {
		g.simpleGraph.AddNode(simple.Node(id))
	}
}

// SetEdge adds an edge and its ends, or replaces it.
func (g *Graph) SetEdge(source, target int64, weight float64) {
	if source == target {
		g.AddNode(source)
		g.loops[source] = weight
		return
	}
	switch held := g.simpleGraph.(type) {
	case *simple.DirectedGraph:
		held.SetEdge(simple.Edge{F: simple.Node(source), T: simple.Node(target)})
	case *simple.WeightedDirectedGraph:
		held.SetWeightedEdge(simple.WeightedEdge{F: simple.Node(source), T: simple.Node(target), W: weight})
	}
}

// From returns the targets of a node's edges, for gonum.
func (g *Graph) From(id int64) graph.Nodes {
	targets := g.simpleGraph.From(id)
	if _, ok := g.loops[id]; ok {
		return iterator.NewOrderedNodes(append(graph.NodesOf(targets), simple.Node(id)))
	}
	return targets
}

// PageRank returns ranks whose errors add up to at most tolerance.
func (g *Graph) PageRank(damping, tolerance float64) map[int64]float64 {
	var view graph.Directed = g
	if held, ok := g.simpleGraph.(*simple.WeightedDirectedGraph); ok {
		view = weightedView{g, held}
	}
	// gonum stops on the 2-norm of a round's change. The 1-norm is at most sqrt(n)
	// times that, and the error at most d / (1 - d) times the 1-norm.
	return network.PageRankSparse(view, damping, tolerance*(1-damping)/damping/math.Sqrt(float64(g.Nodes().Len())))
}

// A weightedView has the methods by which gonum tells that there are weights.
type weightedView struct {
	*Graph
	held *simple.WeightedDirectedGraph
}

func (v weightedView) WeightedEdge(from, to int64) graph.WeightedEdge {
	return v.held.WeightedEdge(from, to)
}

func (v weightedView) Weight(from, to int64) (weight float64, ok bool) {
	if from == to {
		weight, ok = v.loops[from]
		return weight, ok
	}
	return v.held.Weight(from, to)
}
