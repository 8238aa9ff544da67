package main

import (
	"fmt"
	"strings"
)

// The targets, as ratios of medians.
const (
	leastSpeedUp = 3.0 // GAP's time over Rondo's
	mostMemory   = 1.0 // Rondo's peak over GAP's
)

// A report is all that was measured, and where.
type report struct {
	Machine  string  `json:"machine"`
	Threads  int     `json:"threads"`
	Runs     int     `json:"runs"`
	PageRank []input `json:"pagerank"`
}

func (r report) markdown() string {
	heading := fmt.Sprintf("%s. Threads: %d. Runs: %d, alternating. Figures are medians, with the range in brackets.\n",
		r.Machine, r.Threads, r.Runs)
	return strings.Join([]string{heading, r.inputTable(), r.runTable(), r.targetTable()}, "\n")
}

func (r report) inputTable() string {
	t := newTable("Input", "Nodes", "Edges", "MB", "Load, s", "Load, ns a byte", "Peak memory, MiB")
	for _, in := range r.PageRank {
		t.row(in.Name, in.Rondo[0].Nodes, in.Rondo[0].Edges, in.Bytes/1e6, in.load(false), in.load(true), memoryCell(spreadOf(in.Rondo, rondoRun.peakMiB)))
	}
	return t.String()
}

func (r report) runTable() string {
	t := newTable("Input", "Program", "Whole process, s", "Load, s", "Solve, s", "Peak memory, MiB")
	for _, in := range r.PageRank {
		if in.CopyOf != "" {
			continue
		}
		t.row(in.Name, "GAP", spreadOf(in.GAP, gapRun.seconds),
			spreadOf(in.GAP, func(run gapRun) float64 { return run.ReadSeconds + run.BuildSeconds }),
			spreadOf(in.GAP, func(run gapRun) float64 { return run.TrialSeconds }),
			memoryCell(spreadOf(in.GAP, gapRun.peakMiB)))
		t.row(in.Name, "Rondo", spreadOf(in.Rondo, rondoRun.seconds),
			in.load(false),
			spreadOf(in.Rondo, func(run rondoRun) float64 { return run.SolveSeconds }),
			memoryCell(spreadOf(in.Rondo, rondoRun.peakMiB)))
	}
	return t.String()
}

func (r report) targetTable() string {
	t := newTable("Input", "Ratio", "Measured", "Target", "Met")
	for _, in := range r.PageRank {
		judge := func(what string, ratio float64, side string, target float64, met bool) {
			t.row(in.Name, what, fmt.Sprintf("%.2f", ratio), fmt.Sprint(side, " ", target), map[bool]string{true: "yes", false: "**no**"}[met])
		}
		if in.MostLag > 0 {
			lag := in.load(in.PerByte).median / in.original(r.PageRank).load(in.PerByte).median
			what := map[bool]string{true: "Load time a byte", false: "Load time"}[in.PerByte]
			judge(what+", over that of "+in.CopyOf, lag, "at most", in.MostLag, lag <= in.MostLag)
		}
		if in.CopyOf != "" {
			continue
		}
		speedUp := spreadOf(in.GAP, gapRun.seconds).median / spreadOf(in.Rondo, rondoRun.seconds).median
		judge("GAP's time over Rondo's", speedUp, "at least", leastSpeedUp, speedUp >= leastSpeedUp)
		if peer := spreadOf(in.GAP, gapRun.peakMiB).median; peer > 0 {
			memory := spreadOf(in.Rondo, rondoRun.peakMiB).median / peer
			judge("Rondo's peak memory over GAP's", memory, "at most", mostMemory, memory <= mostMemory)
		}
	}
	return t.String()
}

func (c cost) seconds() float64 { return c.Seconds }
func (c cost) peakMiB() float64 { return float64(c.PeakBytes) / (1 << 20) }

// load is in seconds, or in nanoseconds for each byte.
func (in *input) load(perByte bool) spread {
	unit := map[bool]float64{true: 1e9 / float64(in.Bytes), false: 1}[perByte]
	return spreadOf(in.Rondo, func(run rondoRun) float64 { return unit * run.LoadSeconds })
}

func memoryCell(s spread) string {
	if s.most == 0 {
		return "not measured"
	}
	return fmt.Sprintf("%.0f (%.0f-%.0f)", s.median, s.least, s.most)
}

// A table is Markdown.
type table struct{ strings.Builder }

func newTable(headings ...any) *table {
	t := new(table)
	t.row(headings...)
	t.WriteString(strings.Repeat("| --- ", len(headings)) + "|\n")
	return t
}

func (t *table) row(cells ...any) {
	for _, cell := range cells {
		fmt.Fprintf(t, "| %v ", cell)
	}
	t.WriteString("|\n")
}
