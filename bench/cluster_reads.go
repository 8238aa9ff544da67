//go:build linux

package main

import (
	"fmt"

	"github.com/rondo/rondo/internal/tile"
)

// countValuesRead counts the nodes that link to a node of the other worker. Of Rondo's run it takes
// only how many nodes each of two workers held. --stats does not say whose come first, so
// this is the lower count of the two orders.
func countValuesRead(edgeList string, run jobRun) (int, error) {
	var present idSet
	if err := scanEdges(edgeList, func(source, target int) { present.add(source); present.add(target) }); err != nil {
		return 0, err
	}
	if present.size != run.Nodes {
		return 0, fmt.Errorf("it has %d nodes, but Rondo ranked %d; if the store is stale, remove it", present.size, run.Nodes)
	}
	var cuts [2]int
	for i := range cuts {
		first, _ := tile.ShapeOf(run.Nodes).Span(run.Workers[i].Partitions)
		cuts[i] = present.nth(first)
	}
	var read [2]idSet
	err := scanEdges(edgeList, func(source, target int) {
		for i, cut := range cuts {
			if (source < cut) != (target < cut) {
				read[i].add(source)
			}
		}
	})
	return min(read[0].size, read[1].size), err
}

// nth returns the lowest id that has n of the set's below it.
func (s *idSet) nth(n int) (id int) {
	for ; n > 0; id++ {
		if s.has[id] {
			n--
		}
	}
	return id
}
