package main

import (
	"context"
	"fmt"
	"path/filepath"
	"strconv"
)

const (
	mostStartUpLag = 3
	startsInARun   = 40 // each takes only milliseconds
)

// startUpResults has bench/light as its peer.
type startUpResults struct {
	Votes duel `json:"wiki_vote"`
}

// startUpSuite times the command on a graph so small that what the binary links could count.
func startUpSuite(ctx context.Context, w *workspace) (results, error) {
	data, err := publicData()
	if err != nil {
		return nil, err
	}
	light, err := w.program(ctx, "", "bench/light")
	if err != nil {
		return nil, err
	}
	path, threads := filepath.Join(data, votesFile), strconv.Itoa(w.threads)
	r := &startUpResults{duel{
		PeerCommand:  []string{light, path, threads},
		RondoCommand: []string{w.rondo, "pagerank", path, "--top=20", "--threads", threads},
	}}
	return r, alternate(w.runs, []turn{{fmt.Sprint(startsInARun, " starts of each"), func() (err error) {
		for start := 0; start < startsInARun && err == nil; start++ {
			err = r.Votes.measureOnce(ctx, w.scratch, path)
		}
		return err
	}}})
}

func (r *startUpResults) tables() []*table {
	times, goals := newTable("wiki-Vote to the top 20", "Starts", "Whole process, ms"), newTargets()
	milliseconds := func(c cost) float64 { return 1e3 * c.Seconds }
	times.row("`bench/light`", len(r.Votes.Peer), spreadOf(r.Votes.Peer, milliseconds))
	times.row("`rondo pagerank`", len(r.Votes.Rondo), spreadOf(r.Votes.Rondo, milliseconds))
	goals.atMost("wiki-Vote", "The command's time over the light program's", 1/r.Votes.speedUp(), mostStartUpLag)
	return []*table{times, goals.table}
}
