package main

import (
	"fmt"
	"strings"
)

func (r *peerResults) tables() []*table {
	all := newTable("Graph", "Program", "True error", "Whole process, s", "Load, s", "Solve, s", "Peak memory, MiB", "Runs")
	own := newTable("Graph", "GAP's rounds", "Rondo's", "Sum of the answer to GAP's problem", "Its error once divided by that", "The five printed scores' deviation from it")
	inputs := newTable("Graph", "Nodes", "Edges", "The reference's proven error")
	for _, f := range r.Fields {
		for i, e := range f.entrants() {
			all.row(append([]any{map[bool]string{true: f.Graph}[i == 0], strings.TrimSpace(e.Program + " " + e.Runs[0].Version)}, r.figures(f, e)...)...)
		}
		own.row(f.Graph, f.LastGAP.Rounds, f.LastRondo.Rounds, threeDigits(f.GAPError.Sum), errorText(f.GAPError.Rescaled), errorText(f.GAPError.Deviation))
		inputs.row(f.Graph, f.LastRondo.Nodes, f.LastRondo.Edges, fmt.Sprintf("%.1e", f.ReferenceBound))
	}
	return []*table{all, own, inputs}
}

func (r *peerResults) figures(f *field, e *entrant) []any {
	whole, peak := wallTime(e.Runs).median, peakMemory(e.Runs).median
	if e.Over != "" {
		return []any{e.Over, "ended at " + threeDigits(whole), "", "", fmt.Sprintf("%.0f by then", peak), 1}
	}
	distance, memory := errorText(e.Error), fmt.Sprintf("%.0f", peak)
	if e == f.GAP {
		distance += ", computed"
	}
	if r.underFloor(e) {
		memory = "at most " + memory
	}
	load := spreadOf(e.Runs, func(run peerRun) float64 { return run.LoadSeconds })
	solve := spreadOf(e.Runs, func(run peerRun) float64 { return run.SolveSeconds })
	return []any{distance, threeDigits(whole), threeDigits(load.median), threeDigits(solve.median), memory, len(e.Runs)}
}

// underFloor says that a peak may be the measuring process's own.
func (r *peerResults) underFloor(e *entrant) bool {
	return peakMemory(e.Runs).median*mib <= float64(r.Floor)
}

// leastError is the smallest that the reference can show.
const leastError = 2 * mostReferenceBound

func errorText(distance float64) string {
	switch {
	case distance < leastError:
		return fmt.Sprintf("under %.0e", leastError+mostReferenceBound)
	case distance >= 0.01:
		return fmt.Sprintf("%.2g", distance)
	}
	return fmt.Sprintf("%.1e", distance)
}
