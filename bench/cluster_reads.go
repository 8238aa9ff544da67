//go:build linux

package main

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"strconv"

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

// An idSet is small for ids that are, as the process that measures must be.
type idSet struct {
	has  []bool
	size int
}

func (s *idSet) add(id int) {
	if id >= len(s.has) {
		s.has = append(s.has, make([]bool, id+1-len(s.has))...)
	}
	if !s.has[id] {
		s.has[id] = true
		s.size++
	}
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

// scanEdges reads what rondo generate writes.
func scanEdges(path string, visit func(source, target int)) error {
	const idBits = 26
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	lines := bufio.NewScanner(file)
	lines.Buffer(make([]byte, 1<<16), 1<<16)
	for line := 1; lines.Scan(); line++ {
		left, right, _ := bytes.Cut(lines.Bytes(), []byte{'\t'})
		source, badSource := strconv.ParseUint(string(left), 10, idBits)
		target, badTarget := strconv.ParseUint(string(right), 10, idBits)
		if badSource != nil || badTarget != nil {
			return fmt.Errorf("line %d is not two ids below 2^%d with a tab between them", line, idBits)
		}
		visit(int(source), int(target))
	}
	return lines.Err()
}
