package pagerank

import (
	"math"
	"math/bits"
	"slices"
)

// A maxTree has a key for each node, and above them the larger of each two.
type maxTree []float64

func newMaxTree(nodes int, keyOf func(node int) float64) maxTree {
	t := maxTree(slices.Repeat([]float64{math.Inf(-1)}, 2<<bits.Len(uint(nodes-1))))
	for node := range nodes {
		t[len(t)/2+node] = keyOf(node)
	}
	for i := len(t)/2 - 1; i > 0; i-- {
		t[i] = max(t[2*i], t[2*i+1])
	}
	return t
}

func (t maxTree) largest() float64 { return t[1] }

func (t maxTree) isEmpty() bool { return math.IsInf(t[1], -1) }

func (t maxTree) key(node int) float64 { return t[len(t)/2+node] }

func (t maxTree) set(node int, key float64) {
	i := len(t)/2 + node
	for t[i] = key; i > 1; {
		i /= 2
		t[i] = max(t[2*i], t[2*i+1])
	}
}

func (t maxTree) remove(node int) { t.set(node, math.Inf(-1)) }

// first returns the lowest node whose key is at least one that is not above the largest.
func (t maxTree) first(least float64) int {
	i := 1
	for i < len(t)/2 {
		if i *= 2; t[i] < least {
			i++
		}
	}
	return i - len(t)/2
}
