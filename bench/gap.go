package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"
)

// A gapRun is one run of GAP's pr, with the figures that it prints.
type gapRun struct {
	cost
	Nodes        int64   `json:"nodes"`
	ReadSeconds  float64 `json:"read_seconds"`
	BuildSeconds float64 `json:"build_seconds"`
	TrialSeconds float64 `json:"trial_seconds"`
}

func (w *workspace) runGAP(ctx context.Context, path string) (gapRun, error) {
	// GAP stops on the L1 change in a round. At damping 0.85, a change of 1.5e-7
	// corresponds to an error of 1.5e-7 / (1 - 0.85), which is Rondo's tolerance.
	env := []string{"OMP_NUM_THREADS=" + strconv.Itoa(w.threads)}
	output, spent, err := execute(ctx, env, w.gap, "-f", path, "-i1000", "-t1.5e-7", "-n1")
	if err != nil {
		return gapRun{}, err
	}
	run, err := parseGAP(output)
	run.cost = spent
	return run, err
}

func parseGAP(output string) (run gapRun, err error) {
	for label, seconds := range map[string]*float64{
		"Read Time": &run.ReadSeconds, "Build Time": &run.BuildSeconds, "Trial Time": &run.TrialSeconds,
	} {
		if *seconds, err = strconv.ParseFloat(labelled(output, label), 64); err != nil {
			return run, fmt.Errorf("GAP printed no %s in %q", label, output)
		}
	}
	_, size, _ := strings.Cut(output, "Graph has ")
	if _, err := fmt.Sscanf(size, "%d nodes", &run.Nodes); err != nil {
		return run, fmt.Errorf("GAP printed no node count in %q", output)
	}
	return run, nil
}
