package contest

import (
	"context"
	"encoding/binary"
	"errors"
	"math"
	"os"
	"time"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/gonumrank"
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

	start = time.Now()
	theirs := copied.PageRank(pagerank.DefaultDamping, Tolerance)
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

func copyToGonum(ctx context.Context, g *graph.Graph) (*gonumrank.Graph, error) {
	copied := gonumrank.NewWeighted()
	for node := range g.Nodes() {
		copied.AddNode(int64(node))
	}
	var last graph.Edge
	for e := range g.All() {
		if e.Source == last.Source && e.Target == last.Target { // repeats come together
			e.Weight += last.Weight
		} else if err := ctx.Err(); err != nil {
			return nil, err
		}
		last = e
		copied.SetEdge(int64(e.Source), int64(e.Target), e.Weight)
	}
	return copied, nil
}
