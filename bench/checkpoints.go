package main

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
)

type checkpointResults struct {
	cost
	Rounds            int     `json:"rounds"`
	Checkpoints       int     `json:"checkpoints"`
	CheckpointSeconds float64 `json:"checkpoint_seconds"`
	FolderBytes       int64   `json:"folder_bytes"`
}

// checkpointSuite ranks web16 once, at the default interval, for long enough to save several times.
func checkpointSuite(ctx context.Context, w *workspace) (results, error) {
	const wantedSeconds, trialRounds = 220, 100
	path, err := w.ensureGraph(ctx, webInput)
	if err != nil {
		return nil, err
	}
	trial, err := w.runRondo(ctx, path, false, "--top=1", fmt.Sprint("--rounds=", trialRounds))
	if err != nil {
		return nil, err
	}
	r, folder := new(checkpointResults), filepath.Join(w.scratch, "checkpoints")
	rounds := int(wantedSeconds / trial.SolveSeconds * trialRounds)
	spent, stats, err := w.runWithStats(ctx, w.rondo, "pagerank", path, "--top=1", fmt.Sprint("--rounds=", rounds), "--checkpoint", folder)
	if err == nil {
		err = json.Unmarshal(stats, r)
	}
	if r.cost = spent; err == nil {
		r.FolderBytes, err = warm(folder)
	}
	return r, err
}

func (r *checkpointResults) tables() []*table {
	run, goals := newTable("Whole process, s", "Rounds", "Checkpoints", "Their time, s", "Folder, MB"), newTargets()
	run.row(fmt.Sprintf("%.0f", r.Seconds), r.Rounds, r.Checkpoints, fmt.Sprintf("%.2f", r.CheckpointSeconds), r.FolderBytes/1e6)
	goals.atLeast(webInput, "checkpoints written", float64(r.Checkpoints), 3)
	goals.atMost(webInput, "their share of the run, in %", 100*r.CheckpointSeconds/r.Seconds, 3)
	return []*table{run, goals.table}
}
