package main

import (
	"testing"
)

func TestSolverReportNamesEachMissOrElseTheWorstCase(t *testing.T) {
	lagging := func(name string, lags ...float64) *solverGraph {
		d := &solverDuel{Tolerance: 1e-6, DefaultRounds: 4, PowerRounds: 7}
		for _, lag := range lags {
			d.Runs = append(d.Runs, solverPair{Default: lag / 1e3, Power: 1e-3})
		}
		return &solverGraph{Name: name, Duels: []*solverDuel{d}}
	}
	const what = " to 1e-06 | The default's time over the power method's | "
	expectRows(t, solverResults{lagging("a", 9, 1.05, 1), lagging("b", 0.5)},
		"| a | 0 | 0 | 1e-06 | 4 | 7 | 1.05 | 1.00 | 1.05 (1.00-9.00) |", "| The worst: a"+what+"1.05 | at most 1.1 | yes |")
	expectRows(t, solverResults{lagging("a", 1.2), lagging("b", 1.3)},
		"| a"+what+"1.20 | at most 1.1 | **no** |", "| b"+what+"1.30 | at most 1.1 | **no** |")
}
