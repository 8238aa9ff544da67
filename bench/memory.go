package main

import (
	"context"
	"fmt"
)

const memoryCap = 512 * mib

// memoryResults has the run with no cap as its peer.
type memoryResults struct {
	Capped duel `json:"capped"`
}

// memorySuite ranks web16 from text, with and without a cap on memory.
func memorySuite(ctx context.Context, w *workspace) (results, error) {
	path, err := w.ensureGraph(ctx, webInput)
	if err != nil {
		return nil, err
	}
	command := func(flags ...string) []string {
		return append([]string{w.rondo, "pagerank", path, fmt.Sprint("--tol=", tolerance), "--top=1000", fmt.Sprint("--threads=", w.threads)}, flags...)
	}
	r := &memoryResults{Capped: duel{PeerCommand: command(), RondoCommand: command(fmt.Sprint("--memory=", memoryCap), "--temp", w.scratch)}}
	return r, alternate(w.runs, []turn{{webInput, func() error { return r.Capped.measureOnce(ctx, w.scratch, path) }}})
}

func (r *memoryResults) tables() []*table {
	times, goals, d := newTable("--memory", "Whole process, s", "Peak memory, MiB"), newTargets(), r.Capped
	times.row("not given", wallTime(d.Peer), peakMemory(d.Peer))
	times.row(fmt.Sprint(memoryCap/mib, "MiB"), wallTime(d.Rondo), peakMemory(d.Rondo))
	goals.atMost(webInput, "time with the cap over time without", 1/d.speedUp(), 3)
	goals.atMost(webInput, "highest peak over the cap", peakMemory(d.Rondo).most*mib/memoryCap, 1)
	return []*table{times, goals.table}
}
