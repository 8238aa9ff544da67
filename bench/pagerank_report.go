package main

// The targets and the aims that hold for each graph, as ratios of medians.
const (
	leastRoundSpeedUp = 1.3 // GAP's round over Rondo's
	mostMemory        = 0.7 // Rondo's peak over GAP's

	aimedSpeedUp = 10
	aimedStreams = 2 // a plain round over one pass that only reads its indices
)

type pageRankResults []*race

func (all pageRankResults) tables() []*table {
	runs := newTable("Input", "Program", "Whole process, s", "Load, s", "Solve, s", "Rounds", "Peak memory, MiB")
	rounds := newTable("Input", "GAP's round, ms", "Rondo's plain round, ms", "Only streaming its indices, ms", "Indices, MB")
	goals, aims := newTargets(), targets{newTable("Input", "Ratio", "Measured", "Aim", "Met")}
	for _, r := range all {
		peerSolve, solve := spreadOf(r.GAP, gapRun.solve), spreadOf(r.Rondo, rondoRun.solve)
		peerRounds := spreadOf(r.GAP, func(run gapRun) float64 { return float64(run.Rounds) })
		runs.row(r.Name, "GAP", wallTime(r.GAP), spreadOf(r.GAP, gapRun.load), peerSolve, peerRounds.median, peakMemory(r.GAP))
		runs.row(r.Name, "Rondo", wallTime(r.Rondo), spreadOf(r.Rondo, rondoRun.load), solve, r.Rondo[0].Rounds, peakMemory(r.Rondo))

		peerRound, round := spreadOf(r.GAP, gapRun.roundMilliseconds), spreadOf(r.Plain, rondoRun.roundMilliseconds)
		stream := spreadOf(r.Stream, func(run streamRun) float64 { return 1e3 * run.Seconds })
		rounds.row(r.Name, peerRound, round, stream, r.Stream[0].Bytes/1e6)

		speedUp := wallTime(r.GAP).median / wallTime(r.Rondo).median
		goals.atLeast(r.Name, "GAP's whole process over Rondo's", speedUp, r.LeastSpeedUp)
		goals.atLeast(r.Name, "GAP's solve over Rondo's", peerSolve.median/solve.median, r.LeastSolveSpeedUp)
		goals.atLeast(r.Name, "GAP's round over Rondo's plain one", peerRound.median/round.median, leastRoundSpeedUp)
		if peer := peakMemory(r.GAP).median; peer > 0 {
			goals.atMost(r.Name, "Rondo's peak memory over GAP's", peakMemory(r.Rondo).median/peer, mostMemory)
		}
		aims.atLeast(r.Name, "GAP's whole process over Rondo's", speedUp, aimedSpeedUp)
		aims.atMost(r.Name, "A plain round over only streaming its indices", round.median/stream.median, aimedStreams)
	}
	return []*table{runs, rounds, goals.table, aims.table}
}
