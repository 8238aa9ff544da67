package main

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
)

// pageRankSuite times rondo pagerank beside GAP's pr, and loads from each format.
func pageRankSuite(ctx context.Context, w *workspace) (results, error) {
	if _, err := exec.LookPath(w.gap); err != nil {
		return nil, fmt.Errorf("-gap must name GAP's pr program: %w", err)
	}
	inputs := allInputs()
	var turns []turn
	for i := range inputs {
		in := &inputs[i]
		if _, err := w.ensureInput(in.Name, func(path string) error { return w.writeGraph(ctx, path) }); err != nil {
			return nil, err
		}
		turns = append(turns, turn{in.Name, func() error {
			if err := in.measureOnce(ctx, w); err != nil {
				return err
			}
			return in.checkSameGraph(inputs)
		}})
	}
	return pageRankResults(inputs), alternate(w.runs, turns)
}

func (in *input) measureOnce(ctx context.Context, w *workspace) (err error) {
	path := filepath.Join(w.dir, in.Name)
	if in.Bytes, err = warm(path); err != nil {
		return err
	}
	if in.CopyOf == "" {
		run, err := w.runGAP(ctx, path)
		if err != nil {
			return err
		}
		in.GAP = append(in.GAP, run)
	}
	run, err := w.runRondo(ctx, path, in.CopyOf == "", "--top", "20")
	in.Rondo = append(in.Rondo, run)
	return err
}

// checkSameGraph makes sure that runs which are compared read the same graph.
// GAP drops self-loops, so only its node count can be checked.
func (in *input) checkSameGraph(all []input) error {
	got := in.Rondo[0]
	if in.CopyOf == "" {
		if want := in.GAP[0].Nodes; got.Nodes != want {
			return fmt.Errorf("%s has %d nodes for Rondo, but %d for GAP", in.Name, got.Nodes, want)
		}
	} else if want := in.original(all).Rondo[0]; got.Nodes != want.Nodes || got.Edges != want.Edges {
		return fmt.Errorf("%s has %d nodes and %d edges, but %s has %d and %d; if the copy is stale, remove it",
			in.Name, got.Nodes, got.Edges, in.CopyOf, want.Nodes, want.Edges)
	}
	return nil
}

// original returns the input that in is a copy of, or else in itself.
func (in *input) original(all []input) *input {
	for i := range all {
		if all[i].Name == in.CopyOf {
			return &all[i]
		}
	}
	return in
}
