package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/rondo/rondo/internal/process"
)

// The input of the timed runs, and how far their inertias may differ by rounding.
const (
	blobsInput                      = "blobs.npy"
	blobPoints, blobColumns, blobsK = 1_000_000, 32, 100
	blobRounds                      = 50
	inertiaTolerance                = 1e-9
)

// A fit is one run of k-means. Rondo's --stats and the script have these keys in common.
type fit struct {
	cost
	SolveSeconds float64 `json:"solve_seconds"`
	Inertia      float64 `json:"inertia"`
	Rounds       int     `json:"rounds"`
	Version      string  `json:"version,omitempty"`
	BLAS         []blas  `json:"blas,omitempty"`
}

type kMeansResults struct {
	Lloyd []fit `json:"lloyd"`
	Elkan []fit `json:"elkan"`
	Rondo []fit `json:"rondo"`
	// Default is Rondo from its own start, to its own tolerance.
	Default []fit       `json:"rondo_default"`
	Starts  []*pointSet `json:"starts"`
}

// kMeansSuite times rondo kmeans beside scikit-learn from one start, and compares their default starts.
func kMeansSuite(ctx context.Context, w *workspace) (results, error) {
	if _, err := exec.LookPath(w.python); err != nil {
		return nil, fmt.Errorf("-python must name a Python that has scikit-learn: %w", err)
	}
	r := &kMeansResults{Starts: pointSets()}
	for _, set := range r.Starts {
		if err := set.compareStarts(ctx, w); err != nil {
			return nil, fmt.Errorf("%s: %w", set.Name, err)
		}
	}
	points, err := w.ensureInput(blobsInput, func(path string) error {
		_, err := w.runScript(ctx, nil, "blobs", path, blobPoints, blobColumns, blobsK)
		return err
	})
	if err != nil {
		return nil, err
	}
	start := filepath.Join(w.scratch, "start.npy")
	if _, err := w.runScript(ctx, nil, "head", points, blobsK, start); err != nil {
		return nil, err
	}
	peer := func(algorithm string, runs *[]fit) turn {
		return turn{"scikit-learn's " + algorithm, func() (err error) {
			var run fit
			run.cost, err = w.runScript(ctx, &run, "fit", points, blobsK, blobRounds, algorithm, w.threads)
			*runs = append(*runs, run)
			return err
		}}
	}
	return r, alternate(w.runs, []turn{peer("lloyd", &r.Lloyd), peer("elkan", &r.Elkan), {"rondo kmeans", func() error {
		run, err := w.runKMeans(ctx, points, "--init", start, "--tol=0", fmt.Sprint("--max-rounds=", blobRounds))
		if err != nil {
			return err
		}
		r.Rondo = append(r.Rondo, run)
		return errors.Join(run.agrees(r.Lloyd[len(r.Lloyd)-1]), run.agrees(r.Elkan[len(r.Elkan)-1]))
	}}, {"rondo kmeans with its defaults", func() error {
		run, err := w.runKMeans(ctx, points, "-k", fmt.Sprint(blobsK))
		r.Default = append(r.Default, run)
		return err
	}}})
}

func (f fit) agrees(peer fit) error {
	if f.Rounds != peer.Rounds || !(math.Abs(f.Inertia/peer.Inertia-1) <= inertiaTolerance) {
		return fmt.Errorf("the inertia is %v after %d rounds, but scikit-learn's is %v after %d", f.Inertia, f.Rounds, peer.Inertia, peer.Rounds)
	}
	return nil
}

// runScript decodes what the script prints into found, unless that is nil.
func (w *workspace) runScript(ctx context.Context, found any, args ...any) (cost, error) {
	script, err := w.placeScript("kmeans.py")
	if err != nil {
		return cost{}, err
	}
	words := []string{script}
	for _, arg := range args {
		words = append(words, fmt.Sprint(arg))
	}
	result, err := process.Run(ctx, nil, w.python, words...)
	if err == nil && found != nil {
		err = json.Unmarshal([]byte(result.Stdout), found)
	}
	return cost(result.Cost), err
}

// runKMeans takes rounds that ran out for a result too.
func (w *workspace) runKMeans(ctx context.Context, points string, flags ...string) (run fit, err error) {
	const notConverged = 3
	path := filepath.Join(w.scratch, "stats.json")
	defer os.Remove(path) // this run's figures must not pass for the next one's
	args := []string{"kmeans", points, "-o", filepath.Join(w.scratch, "labels.tsv"), "--stats", path, fmt.Sprint("--threads=", w.threads)}
	result, err := process.Run(ctx, nil, w.rondo, append(args, flags...)...)
	if exit := new(exec.ExitError); err != nil && (!errors.As(err, &exit) || exit.ExitCode() != notConverged) {
		return run, err
	}
	stats, err := os.ReadFile(path)
	if err != nil {
		return run, err
	}
	if err := json.Unmarshal(stats, &run); err != nil || run.Rounds == 0 || run.SolveSeconds == 0 {
		return run, fmt.Errorf("rounds or solve_seconds is missing from %q", stats)
	}
	run.cost = cost(result.Cost)
	return run, nil
}
