package main

import (
	"context"
	"fmt"
	"os/exec"

	"github.com/rondo/rondo/internal/gap"
)

// A gapRun is one run of GAP's pr, as the report holds it.
type gapRun struct {
	cost
	Nodes        int64           `json:"nodes"`
	Rounds       int             `json:"rounds"`
	ReadSeconds  float64         `json:"read_seconds"`
	BuildSeconds float64         `json:"build_seconds"`
	TrialSeconds float64         `json:"trial_seconds"`
	Top          map[int]float64 `json:"top,omitempty"`
}

func (r gapRun) load() float64  { return r.ReadSeconds + r.BuildSeconds }
func (r gapRun) solve() float64 { return r.TrialSeconds }

func (r gapRun) roundMilliseconds() float64 { return 1e3 * r.TrialSeconds / float64(r.Rounds) }

func (w *workspace) checkGAP() error {
	if _, err := exec.LookPath(w.gap); err != nil {
		return fmt.Errorf("-gap must name GAP's pr program: %w", err)
	}
	return nil
}

func (w *workspace) runGAP(ctx context.Context, path string, flags ...string) (gapRun, error) {
	run, err := gap.PageRank(ctx, w.gap, path, w.threads, flags...)
	return gapRun{cost(run.Cost), run.Nodes, run.Rounds, run.ReadSeconds, run.BuildSeconds, run.TrialSeconds, run.Top}, err
}
