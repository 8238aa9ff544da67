package pagerank

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"
	"sort"

	"github.com/rondo/rondo/graph"
)

// seeds is the vector v.
type seeds struct {
	count  int
	nodes  []int     // ascending
	shares []float64 // beside nodes, or by node if that is nil
}

// inNameOrder makes the first fault in a map always the same one.
func inNameOrder(weights map[string]float64) iter.Seq2[string, float64] {
	return func(yield func(string, float64) bool) {
		for _, name := range slices.Sorted(maps.Keys(weights)) {
			if !yield(name, weights[name]) {
				return
			}
		}
	}
}

// newSeeds spells out the vector only if searching for each seed would cost more.
func newSeeds(g *graph.Graph, weights iter.Seq2[string, float64]) (*seeds, error) {
	const nodesPerSearch = 128
	v, few, isGiven := new(seeds), map[int]float64{}, make([]uint64, g.Nodes()/64+1)
	for name, weight := range weights {
		node, found := g.Find(name)
		if !found {
			return nil, fmt.Errorf("the seed %q is not a node of the graph", name)
		}
		if err := graph.CheckWeight(weight); err != nil {
			return nil, fmt.Errorf("the seed %q: %w", name, err)
		}
		word, bit := &isGiven[node/64], uint64(1)<<(node%64)
		if *word&bit != 0 {
			return nil, fmt.Errorf("the seed %q comes twice", name)
		}
		*word |= bit
		if v.count++; v.count <= g.Nodes()/nodesPerSearch {
			few[node] = math.Abs(weight) // -0 becomes 0
			continue
		}
		if v.shares == nil {
			v.shares = make([]float64, g.Nodes())
			for earlier, share := range few {
				v.shares[earlier] = share
			}
		}
		v.shares[node] = math.Abs(weight)
	}
	if v.shares == nil {
		v.nodes = slices.Sorted(maps.Keys(few))
		for _, node := range v.nodes {
			v.shares = append(v.shares, few[node])
		}
	}
	if !normalise(v.shares) {
		return nil, errors.New("no seed has a weight above 0")
	}
	return v, nil
}

// shareOf returns a node's element of a vector, which is uniform if it is nil.
func (v *seeds) shareOf(node int, nodes float64) float64 {
	if v == nil {
		return 1 / nodes
	} else if v.nodes == nil {
		return v.shares[node]
	}
	if at, found := slices.BinarySearch(v.nodes, node); found {
		return v.shares[at]
	}
	return 0
}

// addTo shares out an amount among the seeds, and adds the part for b's nodes to their values.
func (v *seeds) addTo(b *block, values []float64, amount float64) {
	if v.nodes == nil {
		for i := range values {
			values[i] += float64(amount * v.shares[b.Node(i)]) // the conversion forbids a fused multiply-add
		}
		return
	}
	last := b.Node(len(values) - 1)
	for at := sort.SearchInts(v.nodes, b.Node(0)); at < len(v.nodes) && v.nodes[at] <= last; at++ {
		if i, found := sort.Find(len(values), func(i int) int { return v.nodes[at] - b.Node(i) }); found {
			values[i] += float64(amount * v.shares[at])
		}
	}
}
