package main

import (
	"bufio"
	"errors"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
)

// compareRanks returns the L1 distance between two results, and fails above most.
func compareRanks(onePath, otherPath string, nodes int64, most float64) (distance float64, err error) {
	one, oneErr := readRanks(onePath, nodes)
	other, otherErr := readRanks(otherPath, nodes)
	if err := errors.Join(oneErr, otherErr); err != nil {
		return 0, err
	}
	for node := range one {
		distance += math.Abs(one[node] - other[node])
	}
	if distance > most {
		return distance, fmt.Errorf("the two results are %.3g apart in L1, which is above %g", distance, most)
	}
	return distance, nil
}

// readRanks wants each of the nodes 0 to nodes-1 once, in any order. A map of
// names would raise the floor under every peak that is measured after it.
func readRanks(path string, nodes int64) ([]float64, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	ranks, missing := make([]float64, nodes), nodes
	lines := bufio.NewScanner(file)
	lines.Scan() // the header
	for lines.Scan() {
		left, right, _ := strings.Cut(lines.Text(), "\t")
		node, nodeErr := strconv.ParseUint(left, 10, 31)
		rank, rankErr := strconv.ParseFloat(right, 64)
		if valid := nodeErr == nil && rankErr == nil && rank > 0; !valid || int64(node) >= nodes || ranks[node] != 0 {
			return nil, fmt.Errorf("%s: %.60q is not a new node and a positive rank", path, lines.Text())
		}
		ranks[node] = rank
		missing--
	}
	if lines.Err() == nil && missing > 0 {
		return nil, fmt.Errorf("%s lacks %d of the %d nodes", path, missing, nodes)
	}
	return ranks, lines.Err()
}
