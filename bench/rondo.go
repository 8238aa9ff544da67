package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"strconv"

	"github.com/rondo/rondo/internal/process"
)

const tolerance = 1e-6

type cost process.Cost

// A rondoRun is one run of rondo pagerank, with the figures from --stats.
type rondoRun struct {
	cost
	Nodes        int64   `json:"nodes"`
	Edges        int64   `json:"edges"`
	Rounds       int     `json:"rounds"`
	ErrorBound   float64 `json:"error_bound"`
	LoadSeconds  float64 `json:"load_seconds"`
	SolveSeconds float64 `json:"solve_seconds"`
}

// runRondo only loads the graph, unless it is to solve.
func (w *workspace) runRondo(ctx context.Context, path string, solve bool) (rondoRun, error) {
	statsPath := path + ".json"
	// An earlier run's figures must not pass for this one's.
	if err := os.Remove(statsPath); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return rondoRun{}, err
	}
	goal, mostError := fmt.Sprint("--tol=", tolerance), tolerance
	if !solve {
		goal, mostError = "--rounds=0", math.Inf(1)
	}
	result, err := process.Run(ctx, nil, w.rondo, "pagerank", path, goal, "--top", "20", "--threads", strconv.Itoa(w.threads), "--stats", statsPath)
	if err != nil {
		return rondoRun{}, err
	}
	stats, err := os.ReadFile(statsPath)
	if err != nil {
		return rondoRun{}, err
	}
	run, err := parseStats(stats, mostError)
	if err != nil {
		return rondoRun{}, fmt.Errorf("%s: %w", statsPath, err)
	}
	run.cost = cost(result.Cost)
	return run, nil
}

func parseStats(stats []byte, mostError float64) (rondoRun, error) {
	run := rondoRun{ErrorBound: -1}
	if err := json.Unmarshal(stats, &run); err != nil {
		return run, err
	}
	if run.ErrorBound < 0 || run.Nodes <= 0 || run.Edges <= 0 || run.LoadSeconds <= 0 {
		return run, fmt.Errorf("error_bound, nodes, edges or load_seconds is missing from %q", stats)
	}
	if run.ErrorBound > mostError {
		return run, fmt.Errorf("the error bound %g is above %g", run.ErrorBound, mostError)
	}
	return run, nil
}
