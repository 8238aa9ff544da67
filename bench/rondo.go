package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"

	"github.com/rondo/rondo/internal/process"
)

const tolerance, topRanks, plainRounds = 1e-6, "--top=1000", 30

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

func (r rondoRun) load() float64  { return r.LoadSeconds }
func (r rondoRun) solve() float64 { return r.SolveSeconds }

func (r rondoRun) roundMilliseconds() float64 { return 1e3 * r.SolveSeconds / float64(r.Rounds) }

// runRondo only loads the graph, unless it is to solve.
func (w *workspace) runRondo(ctx context.Context, path string, solve bool, flags ...string) (rondoRun, error) {
	goal, mostError := fmt.Sprint("--tol=", tolerance), tolerance
	if !solve {
		goal, mostError = "--rounds=0", math.Inf(1)
	}
	spent, stats, err := w.runWithStats(ctx, w.rondo, append([]string{"pagerank", path, goal}, flags...)...)
	if err != nil {
		return rondoRun{}, err
	}
	run, err := parseStats(stats, mostError)
	run.cost = spent
	return run, err
}

// runWithStats runs a program that takes Rondo's --threads and --stats.
func (w *workspace) runWithStats(ctx context.Context, program string, args ...string) (spent cost, stats []byte, err error) {
	path := filepath.Join(w.scratch, "stats.json")
	defer os.Remove(path) // this run's figures must not pass for the next one's
	result, err := process.Run(ctx, w.env, program, append(args, "--threads", strconv.Itoa(w.threads), "--stats", path)...)
	if err != nil {
		return cost{}, nil, err
	}
	stats, err = os.ReadFile(path)
	return cost(result.Cost), stats, err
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
