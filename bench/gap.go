package main

import (
	"context"

	"github.com/rondo/rondo/internal/gap"
)

// A gapRun is one run of GAP's pr, as the report holds it.
type gapRun struct {
	cost
	Nodes        int64   `json:"nodes"`
	ReadSeconds  float64 `json:"read_seconds"`
	BuildSeconds float64 `json:"build_seconds"`
	TrialSeconds float64 `json:"trial_seconds"`
}

func (w *workspace) runGAP(ctx context.Context, path string) (gapRun, error) {
	run, err := gap.PageRank(ctx, w.gap, path, w.threads)
	return gapRun{cost(run.Cost), run.Nodes, run.ReadSeconds, run.BuildSeconds, run.TrialSeconds}, err
}
