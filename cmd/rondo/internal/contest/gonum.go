package contest

import (
	"context"
	"encoding/binary"
	"errors"
	"math"
	"os"
	"time"

	gonum "gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/iterator"
	"gonum.org/v1/gonum/graph/network"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/pagerank"
)

// gonumBytesEach is about the most that gonum was seen to need for an edge or a node.
const gonumBytesEach = 400

func playGonum(ctx context.Context, g *graph.Graph, ranksPath string, result *Result) error {
	start := time.Now()
	copied, err := copyToGonum(ctx, g)
	if err != nil {
		return err
	}
	result.LoadSeconds += time.Since(start).Seconds()

	// gonum stops on the 2-norm of a round's change. The 1-norm is at most sqrt(n)
	// times that, and the error at most d / (1 - d) times the 1-norm.
	const d = pagerank.DefaultDamping
	start = time.Now()
	theirs := network.PageRankSparse(copied, d, Tolerance*(1-d)/d/math.Sqrt(float64(g.Nodes())))
	result.SolveSeconds = time.Since(start).Seconds()

	ours, err := os.ReadFile(ranksPath)
	if err != nil {
		return err
	}
	if len(ours) != 8*g.Nodes() {
		return errors.New("the input changed between the runs")
	}
	result.Distance = new(float64)
	for node, rank := range theirs {
		*result.Distance += math.Abs(rank - math.Float64frombits(binary.LittleEndian.Uint64(ours[8*node:])))
	}
	return nil
}

// A loopedGraph is gonum's simple graph, with the self-loops that it cannot
// hold on the side. Its multigraph can, but would be unfair to it: that takes
// several times the time and the memory.
type loopedGraph struct {
	*simple.WeightedDirectedGraph
	loops map[int64]float64
}

func copyToGonum(ctx context.Context, g *graph.Graph) (loopedGraph, error) {
	copied := loopedGraph{simple.NewWeightedDirectedGraph(0, 0), map[int64]float64{}}
	for node := range g.Nodes() {
		copied.AddNode(simple.Node(node))
	}
	var last graph.Edge
	for e := range g.All() {
		if e.Source == last.Source && e.Target == last.Target { // repeats come together
			e.Weight += last.Weight
		} else if err := ctx.Err(); err != nil {
			return copied, err
		}
		if last = e; e.Source == e.Target {
			copied.loops[int64(e.Source)] = e.Weight
		} else {
			copied.SetWeightedEdge(simple.WeightedEdge{F: simple.Node(e.Source), T: simple.Node(e.Target), W: e.Weight})
		}
	}
	return copied, nil
}

func (g loopedGraph) From(id int64) gonum.Nodes {
	targets := g.WeightedDirectedGraph.From(id)
	if _, ok := g.loops[id]; ok {
		return iterator.NewOrderedNodes(append(gonum.NodesOf(targets), simple.Node(id)))
	}
	return targets
}

func (g loopedGraph) Weight(from, to int64) (weight float64, ok bool) {
	if from == to {
		weight, ok = g.loops[from]
		return weight, ok
	}
	return g.WeightedDirectedGraph.Weight(from, to)
}
