package gonumrank

import (
	"math"
	"testing"
)

// Node 0 keeps a share s of its rank by a loop, and gives the rest to node 1, which is dangling.
// At damping 1/2, its rank x = s x / 2 + (1 - x) / 4 + 1/4 is 2 / (5 - 2s).
func TestLoopsAndWeightsCount(t *testing.T) {
	for share, g := range map[float64]*Graph{0.5: New(), 0.75: NewWeighted()} {
		g.SetEdge(0, 0, 3)
		g.SetEdge(0, 1, 1)
		ranks, want := g.PageRank(0.5, 1e-9), 2/(5-2*share)
		if math.Abs(ranks[0]-want)+math.Abs(ranks[1]-(1-want)) > 1e-9 {
			t.Errorf("with a share of %v: got %v, want %v first", share, ranks, want)
		}
	}
}
