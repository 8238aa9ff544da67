package pagerank

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func positionIn(ranks map[string]float64, name string) (above int) {
	for other, rank := range ranks {
		if _, has := ranks[name]; has && (rank > ranks[name] || rank == ranks[name] && other <= name) {
			above++
		}
	}
	return above
}

func TestAComparisonFollowsItsDefinitions(t *testing.T) {
	result := rapid.MapOf(rapid.StringMatching("[a-e][a-e]"), rapid.SampledFrom([]float64{0, 0.125, 0.25, 0.5, 1}))
	rapid.Check(t, func(t *rapid.T) {
		older, newer := result.Draw(t, "old"), result.Draw(t, "new")
		c, err := Compare(inNameOrder(older), inNameOrder(newer))
		if err != nil {
			t.Fatal(err)
		}
		var distance, agreement, inOld, inNew float64
		top := 0
		for _, a := range c.Moves {
			if want := (Move{a.Name, older[a.Name], newer[a.Name], positionIn(older, a.Name), positionIn(newer, a.Name)}); a != want {
				t.Fatalf("got %v, want %v", a, want)
			}
			if distance += math.Abs(a.OldRank - a.NewRank); a.OldPosition*a.NewPosition > 0 && a.OldPosition <= 3 && a.NewPosition <= 3 {
				top++
			}
			for _, b := range c.Moves {
				if x, y := cmp.Compare(a.OldRank, b.OldRank), cmp.Compare(a.NewRank, b.NewRank); a.OldPosition*a.NewPosition*b.OldPosition*b.NewPosition > 0 {
					agreement, inOld, inNew = agreement+float64(x*y), inOld+float64(x*x), inNew+float64(y*y)
				}
			}
		}
		tau := agreement / math.Sqrt(inOld*inNew)
		if c.Distance != distance || c.Overlap(3) != top || math.Abs(c.Tau-tau) > 1e-14 || math.IsNaN(c.Tau) != math.IsNaN(tau) || len(c.Moves) < max(len(older), len(newer)) ||
			!slices.IsSortedFunc(c.Moves, func(a, b Move) int { return cmp.Compare(b.size(), a.size()) }) {
			t.Fatalf("got %+v, want the distance %v, tau %v and the overlap %d", c, distance, tau, top)
		}
	})
}
