package generate

import (
	"context"
	"errors"
	"io"
	"maps"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/combin"
)

func drawer(scale, edgeFactor int) generator {
	return func(ctx context.Context, w io.Writer, seed uint64) (int64, error) {
		return RMAT(ctx, w, scale, edgeFactor, seed)
	}
}

func TestLevelsChooseQuadrantsIndependently(t *testing.T) {
	const scale, draws = 13, 200000
	chances := [4]float64{.57, .19, .19, .05}
	var counts [scale][scale][4][4]float64
	m := newMatrix(scale, 1)
	for row := range uint64(draws) {
		source, target := m.draw(row)
		if max(source, target) >= 1<<scale {
			t.Fatalf("drew %d -> %d", source, target)
		}
		at := func(level int) uint32 { return source>>level&1<<1 | target>>level&1 }
		for upper := range scale {
			for lower := range upper {
				counts[upper][lower][at(upper)][at(lower)]++
			}
		}
	}
	for upper := range scale {
		for lower := range upper {
			for pair := range 16 {
				got, want := counts[upper][lower][pair/4][pair%4], draws*chances[pair/4]*chances[pair%4]
				if math.Abs(got-want) > 5*math.Sqrt(want) {
					t.Errorf("levels %d and %d, quadrants %d and %d: %v draws, want about %.0f", upper, lower, pair/4, pair%4, got, want)
				}
			}
		}
	}
}

// The slow way: put the draws in a set, sort the used ids, and look each one up.
func TestRMATWritesItsDrawsUnderDenseIDs(t *testing.T) {
	for _, size := range [][2]int{{1, 1}, {2, 1024}, {7, 1}, {14, 17}} {
		scale, edgeFactor := size[0], size[1]
		m := newMatrix(uint(scale), 1)
		l, err := newLabels(t.Context(), 1<<scale, 1)
		if err != nil {
			t.Fatal(err)
		}
		if distinct := slices.Compact(slices.Sorted(slices.Values(l.shuffled))); len(distinct) != 1<<scale {
			t.Fatalf("scale %d: the shuffle leaves %d ids", scale, len(distinct))
		}
		drawn, used := map[edge]bool{}, map[int]bool{}
		for row := range uint64(edgeFactor << scale) {
			source, target := m.draw(row)
			e := edge{int(l.shuffled[source]), int(l.shuffled[target])}
			drawn[e], used[e.source], used[e.target] = true, true, true
		}
		ids := slices.Sorted(maps.Keys(used))
		got := edgesOf(t, drawer(scale, edgeFactor))
		if len(got) != len(drawn) {
			t.Fatalf("scale %d: got %d edges, want %d", scale, len(got), len(drawn))
		}
		for _, e := range got {
			if max(e.source, e.target) >= len(ids) || !drawn[edge{ids[e.source], ids[e.target]}] {
				t.Fatalf("scale %d: %v was not drawn", scale, e)
			}
		}
	}
}

// expectedCounts sums, over classes of equally likely ids and cells, the chance
// that at least one draw hits each.
func expectedCounts(scale, draws int) (nodes, edges, selfLoops float64) {
	hit := func(chance float64) float64 { return 1 - math.Pow(1-chance, float64(draws)) }
	power := func(base float64, exponent int) float64 { return math.Pow(base, float64(exponent)) }
	for ones := range scale + 1 {
		ways := float64(combin.Binomial(scale, ones))
		oneEnd, bothEnds := power(.76, scale-ones)*power(.24, ones), power(.57, scale-ones)*power(.05, ones)
		nodes += ways * hit(2*oneEnd-bothEnds)
		selfLoops += ways * hit(bothEnds)
		for mixed := range scale - ones + 1 {
			cells := ways * float64(combin.Binomial(scale-ones, mixed)) * power(2, mixed)
			edges += cells * hit(power(.57, scale-ones-mixed)*power(.19, mixed)*power(.05, ones))
		}
	}
	return nodes, edges, selfLoops
}

func TestRMATHasTheExpectedShape(t *testing.T) {
	const scale, edgeFactor = 15, 16
	edges := edgesOf(t, drawer(scale, edgeFactor))
	degrees, selfLoops := map[int]float64{}, 0
	for _, e := range edges {
		degrees[e.source]++
		degrees[e.target]++
		if e.source == e.target {
			selfLoops++
		}
	}
	wantNodes, wantEdges, wantSelfLoops := expectedCounts(scale, edgeFactor<<scale)
	for what, pair := range map[string][2]float64{
		"nodes":      {float64(len(degrees)), wantNodes},
		"edges":      {float64(len(edges)), wantEdges},
		"self-loops": {float64(selfLoops), wantSelfLoops},
	} {
		if math.Abs(pair[0]-pair[1]) > 4*math.Sqrt(pair[1]) {
			t.Errorf("%v %s, want about %.0f", pair[0], what, pair[1])
		}
	}

	// Without a shuffle, the low ids would have the high degrees.
	var ids, logDegrees []float64
	for id := range len(degrees) {
		if degrees[id] == 0 {
			t.Fatalf("id %d of %d is unused", id, len(degrees))
		}
		ids, logDegrees = append(ids, float64(id)), append(logDegrees, math.Log(degrees[id]))
	}
	if r := stat.Correlation(ids, logDegrees, nil); math.Abs(r) > 4/math.Sqrt(wantNodes) {
		t.Errorf("ids and degrees have a correlation of %.3f", r)
	}
}

func TestRMATLimits(t *testing.T) {
	for _, size := range [][2]int{{0, 1}, {-1, 1}, {29, 1}, {64, 1}, {4, 0}, {4, 1025}, {4, math.MaxInt}, {26, 17}} {
		if _, err := RMAT(t.Context(), io.Discard, size[0], size[1], 1); !errors.Is(err, ErrSize) {
			t.Errorf("scale %d, edge factor %d: got %v", size[0], size[1], err)
		}
	}
}
