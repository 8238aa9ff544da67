package pagerank

import (
	"cmp"
	"math"
	"slices"
)

type pair struct{ x, y float64 }

// kendallTau is Knight's method: once pairs are sorted by x, the discordant ones are the inversions of y.
func kendallTau(pairs []pair) float64 {
	slices.SortFunc(pairs, func(a, b pair) int { return cmp.Or(cmp.Compare(a.x, b.x), cmp.Compare(a.y, b.y)) })
	ys := make([]float64, len(pairs))
	for i, p := range pairs {
		ys[i] = p.y
	}
	all := ties(len(pairs), func(int) bool { return true })
	inX := ties(len(pairs), func(i int) bool { return pairs[i].x == pairs[i-1].x })
	inBoth := ties(len(pairs), func(i int) bool { return pairs[i] == pairs[i-1] })
	discordant := sortCountingInversions(ys, make([]float64, len(ys)/2))
	inY := ties(len(ys), func(i int) bool { return ys[i] == ys[i-1] })
	return float64(all-inX-inY+inBoth-2*discordant) / math.Sqrt(float64(all-inX)*float64(all-inY))
}

// ties counts the pairs of elements within runs.
func ties(n int, continuesRun func(i int) bool) (pairs int64) {
	for i, run := 1, int64(0); i < n; i++ {
		if run++; !continuesRun(i) {
			run = 0
		}
		pairs += run
	}
	return pairs
}

func sortCountingInversions(values, room []float64) int64 {
	if len(values) < 2 {
		return 0
	}
	left, right := values[:len(values)/2], values[len(values)/2:]
	inversions := sortCountingInversions(left, room) + sortCountingInversions(right, room)
	left = room[:copy(room, left)]
	for at := 0; len(left) > 0; at++ {
		if len(right) > 0 && right[0] < left[0] {
			values[at], right, inversions = right[0], right[1:], inversions+int64(len(left))
		} else {
			values[at], left = left[0], left[1:]
		}
	}
	return inversions
}
