package main

import "fmt"

// The targets, as ratios of medians.
const (
	leastSortSpeedUp  = 1.0
	leastCountSpeedUp = 1.5
	mostGrowth        = 12.0 // Rondo's time on the whole text over that on a tenth
)

type textResults struct {
	Jobs     []*textJob     `json:"jobs"`
	Textbook *textbookMatch `json:"textbook"`
}

func (r textResults) tables() []*table {
	return []*table{r.jobTable(), r.targetTable(), r.Textbook.table()}
}

func (r textResults) jobTable() *table {
	t := newTable("Input", "MB", "Program", "Whole process, s", "Peak memory, MiB")
	for _, job := range r.Jobs {
		t.row(job, job.Text.Bytes/1e6, job.PeerName, wallTime(job.Peer), peakMemory(job.Peer))
		t.row(job, job.Text.Bytes/1e6, "Rondo", wallTime(job.Rondo), peakMemory(job.Rondo))
	}
	return t
}

func (r textResults) targetTable() *table {
	t := newTargets()
	for _, job := range r.Jobs {
		name := job.String()
		if job.LeastSpeedUp > 0 {
			t.atLeast(name, job.PeerName+"'s time over Rondo's", job.speedUp(), job.LeastSpeedUp)
		}
		if job.onTenth != nil {
			t.atMost(name, "Rondo's time over that on a tenth", wallTime(job.Rondo).median/wallTime(job.onTenth.Rondo).median, mostGrowth)
		}
		if peak := peakMemory(job.Rondo).median; peak > 0 {
			t.atMost(name, "Rondo's peak memory over its budget", peak/float64(job.BudgetMiB), 1)
		}
	}
	return t.table
}

func (m *textbookMatch) table() *table {
	t := newTable("PageRank of "+crawlInput, "Rounds", "A round, ms", "Whole process, s", "Peak memory, MiB", "L1 from the other, at most")
	row := func(program string, runs []solveRun) {
		t.row(program, spreadOf(runs, func(run solveRun) float64 { return float64(run.Rounds) }).median,
			spreadOf(runs, func(run solveRun) float64 { return 1000 * run.SolveSeconds / float64(run.Rounds) }),
			wallTime(runs), peakMemory(runs), fmt.Sprintf("%.1e", m.Distance))
	}
	row("examples/textbook", m.Textbook)
	row("rondo pagerank --solver power", m.Rondo)
	return t
}
