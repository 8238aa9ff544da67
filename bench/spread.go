package main

import (
	"fmt"
	"slices"
)

// A spread sums up one figure over several runs.
type spread struct{ least, median, most float64 }

// spreadOf needs at least one run.
func spreadOf[Run any](runs []Run, figure func(Run) float64) spread {
	values := make([]float64, len(runs))
	for i, run := range runs {
		values[i] = figure(run)
	}
	slices.Sort(values)
	n := len(values)
	return spread{values[0], (values[(n-1)/2] + values[n/2]) / 2, values[n-1]}
}

func (s spread) String() string {
	return fmt.Sprintf("%.2f (%.2f-%.2f)", s.median, s.least, s.most)
}
