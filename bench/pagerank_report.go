package main

// The targets, as ratios of medians.
const (
	leastSpeedUp = 3.0 // GAP's time over Rondo's
	mostMemory   = 1.0 // Rondo's peak over GAP's
)

type pageRankResults []input

func (r pageRankResults) tables() []*table {
	return []*table{r.inputTable(), r.runTable(), r.targetTable()}
}

func (r pageRankResults) inputTable() *table {
	t := newTable("Input", "Nodes", "Edges", "MB", "Load, s", "Load, ns a byte", "Peak memory, MiB")
	for _, in := range r {
		t.row(in.Name, in.Rondo[0].Nodes, in.Rondo[0].Edges, in.Bytes/1e6, in.load(false), in.load(true), peakMemory(in.Rondo))
	}
	return t
}

func (r pageRankResults) runTable() *table {
	t := newTable("Input", "Program", "Whole process, s", "Load, s", "Solve, s", "Peak memory, MiB")
	for _, in := range r {
		if in.CopyOf != "" {
			continue
		}
		t.row(in.Name, "GAP", wallTime(in.GAP),
			spreadOf(in.GAP, func(run gapRun) float64 { return run.ReadSeconds + run.BuildSeconds }),
			spreadOf(in.GAP, func(run gapRun) float64 { return run.TrialSeconds }),
			peakMemory(in.GAP))
		t.row(in.Name, "Rondo", wallTime(in.Rondo),
			in.load(false),
			spreadOf(in.Rondo, func(run rondoRun) float64 { return run.SolveSeconds }),
			peakMemory(in.Rondo))
	}
	return t
}

func (r pageRankResults) targetTable() *table {
	t := newTargets()
	for _, in := range r {
		if in.MostLag > 0 {
			lag := in.load(in.PerByte).median / in.original(r).load(in.PerByte).median
			what := map[bool]string{true: "Load time a byte", false: "Load time"}[in.PerByte]
			t.atMost(in.Name, what+", over that of "+in.CopyOf, lag, in.MostLag)
		}
		if in.CopyOf != "" {
			continue
		}
		t.atLeast(in.Name, "GAP's time over Rondo's", wallTime(in.GAP).median/wallTime(in.Rondo).median, leastSpeedUp)
		if peer := peakMemory(in.GAP).median; peer > 0 {
			t.atMost(in.Name, "Rondo's peak memory over GAP's", peakMemory(in.Rondo).median/peer, mostMemory)
		}
	}
	return t.table
}

// load is in seconds, or in nanoseconds for each byte.
func (in *input) load(perByte bool) spread {
	unit := map[bool]float64{true: 1e9 / float64(in.Bytes), false: 1}[perByte]
	return spreadOf(in.Rondo, func(run rondoRun) float64 { return unit * run.LoadSeconds })
}
