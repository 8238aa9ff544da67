//go:build linux

package main

import (
	"slices"
)

const (
	valueBytes   = 8
	mostRoundLag = 5
	// mostTraffic leaves room for the tallies, which cross as well.
	mostTraffic = 1.01
)

func (r *clusterResults) tables() []*table {
	rounds := newTable("A plain round, ms", "GAP", "One machine", "2 workers", "Over GAP's", "Over one machine's")
	traffic := newTable("A round, MB", "Sent", "The values that a peer reads", "The message vector")
	memory := newTable("Peak memory, MiB", "One machine", "The smaller worker", "The larger worker")
	goals := newTargets()
	var whole []*trial
	for _, g := range r.Graphs {
		runs := g.Plain.Clusters[0].Runs
		peer := spreadOf(g.GAP, gapRun.roundMilliseconds)
		alone := spreadOf(g.Plain.Alone, func(run jobRun) float64 { return 1e3 * run.SolveSeconds / float64(run.Rounds) })
		shared := spreadOf(runs, func(run jobRun) float64 { return 1e3 * run.Cluster.RoundSeconds / float64(run.Cluster.Rounds) })
		rounds.row(g.Name, peer, alone, shared, twoPlaces(shared.median/peer.median), twoPlaces(shared.median/alone.median))
		if g.Name+".el" == webInput {
			goals.atMost(g.Name, "A round on 2 workers over GAP's", shared.median/peer.median, mostRoundLag)
		}

		sent := spreadOf(runs, func(run jobRun) float64 { return float64(run.Cluster.RoundBytes) / float64(run.Cluster.Rounds) }).median
		read := float64(g.ValuesRead * valueBytes)
		traffic.row(g.Name, twoPlaces(sent/1e6), twoPlaces(read/1e6), twoPlaces(float64(runs[0].Nodes*valueBytes)/1e6))
		goals.atMost(g.Name, "Bytes sent over those that a peer reads", sent/read, mostTraffic)

		runs = g.FromStore.Clusters[0].Runs
		memory.row(g.FromStore.Name, peakMemory(g.FromStore.Alone), workerPeak(runs, slices.Min), workerPeak(runs, slices.Max))
		whole = append(whole, g.FromText, g.FromStore)
	}
	return []*table{
		rounds, traffic, commandTable(slices.Concat(whole, r.Small, []*trial{r.Slow})), memory,
		barrierTable(r.Barrier), faultTable(r.Loss, r.Slow), goals.table,
	}
}

func workerPeak(runs []jobRun, pick func([]int64) int64) mebibytes {
	return mebibytes(spreadOf(runs, func(run jobRun) float64 { return float64(pick(run.WorkerPeaks)) / mib }))
}

func commandTable(trials []*trial) *table {
	t := newTable("Whole command, s", "One machine", "2 workers", "Added")
	for _, job := range trials {
		alone, shared := wallTime(job.Alone), wallTime(job.Clusters[0].Runs)
		t.row(job.Name, alone, shared, twoPlaces(shared.median-alone.median))
	}
	return t
}

func barrierTable(job *trial) *table {
	t := newTable("Job", "No checkpoint, s", "One each round, s", "Checkpoints", "A checkpoint and its barrier, ms")
	never, always := wallTime(job.Clusters[0].Runs), wallTime(job.Clusters[1].Runs)
	count := medianCount(job.Clusters[1].Runs, func(a clusterAccount) int { return a.Checkpoints })
	t.row(job.Name, never, always, count, twoPlaces(1e3*(always.median-never.median)/count))
	return t
}

// faultTable takes each trial's first setting for the one without a fault.
func faultTable(trials ...*trial) *table {
	t := newTable("Job", "Fault", "Whole command, s", "Added, s", "Backup tasks", "That won")
	for _, job := range trials {
		sound := wallTime(job.Clusters[0].Runs)
		for _, s := range job.Clusters {
			took := wallTime(s.Runs)
			t.row(job.Name, s.Name, took, twoPlaces(took.median-sound.median),
				medianCount(s.Runs, func(a clusterAccount) int { return a.Backups }),
				medianCount(s.Runs, func(a clusterAccount) int { return a.BackupWins }))
		}
	}
	return t
}

func medianCount(runs []jobRun, count func(clusterAccount) int) float64 {
	return spreadOf(runs, func(run jobRun) float64 { return float64(count(run.Cluster)) }).median
}
