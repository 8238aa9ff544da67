package main

import (
	"context"
	"fmt"
	"path/filepath"
)

// measurePageRank takes every program and input in turn, runs times over, so
// that a change in the machine's speed falls on all of them alike.
func measurePageRank(ctx context.Context, w workspace, runs int) ([]input, error) {
	inputs := allInputs()
	for run := range runs {
		for i := range inputs {
			in := &inputs[i]
			note("run %d of %d: %s", run+1, runs, in.Name)
			if err := in.measureOnce(ctx, w); err != nil {
				return nil, err
			}
			if err := in.checkSameGraph(inputs); err != nil {
				return nil, err
			}
		}
	}
	return inputs, nil
}

func (in *input) measureOnce(ctx context.Context, w workspace) (err error) {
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
	run, err := w.runRondo(ctx, path, in.CopyOf == "")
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
