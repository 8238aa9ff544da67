package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/sys/cpu"

	"github.com/rondo/rondo/internal/output"
)

// A variant is one change to the default run on a graph.
type variant struct {
	Name  string   `json:"name"`
	Input string   `json:"input"`
	Flags []string `json:"flags"`
	Env   []string `json:"env,omitempty"`
	// IsDefault says that the processor makes it no change, so it is not run.
	IsDefault bool       `json:"is_default,omitempty"`
	Runs      []rondoRun `json:"runs"`

	otherRanks bool
}

// A variantSet has the default run first.
type variantSet struct {
	Graph    string     `json:"graph"`
	Variants []*variant `json:"variants"`
}

type variantResults []variantSet

// variantSuite looks for a way of running that is out of line with the default one.
func variantSuite(ctx context.Context, w *workspace) (results, error) {
	var all variantResults
	var turns []turn
	for _, name := range []string{webInput, rmatInput} {
		variants, err := w.variantsOf(ctx, name)
		if err != nil {
			return nil, err
		}
		all = append(all, variantSet{name, variants})
		for _, v := range variants {
			if !v.IsDefault {
				turns = append(turns, turn{name + ", " + v.Name, func() error { return v.measureOnce(ctx, w, variants[0]) }})
			}
		}
	}
	return all, alternate(w.runs, turns)
}

func (w *workspace) everyRank() string { return filepath.Join(w.scratch, "ranks.tsv") }

func (w *workspace) variantsOf(ctx context.Context, name string) ([]*variant, error) {
	plain, err := w.ensureGraph(ctx, name)
	if err != nil {
		return nil, err
	}
	weighted, err := w.ensureInput(strings.TrimSuffix(name, ".el")+".wel", func(path string) error { return addWeights(ctx, plain, path) })
	if err != nil {
		return nil, err
	}
	packed, err := w.ensureInput(name+".gz", func(path string) error { return compress(ctx, plain, path) })
	const top = "--top=20"
	return []*variant{
		{Name: "Default", Input: plain, Flags: []string{top}},
		{Name: "AVX2 only", Input: plain, Flags: []string{top}, Env: []string{"GODEBUG=cpu.avx512f=off"}, IsDefault: !cpu.X86.HasAVX512F},
		{Name: "Pure Go", Input: plain, Flags: []string{top}, Env: []string{"GODEBUG=cpu.avx2=off"}, IsDefault: !cpu.X86.HasAVX2},
		{Name: "Damping 0.99", Input: plain, Flags: []string{top, "--damping=0.99"}, otherRanks: true},
		{Name: "Weights", Input: weighted, Flags: []string{top, "--weight=3"}, otherRanks: true},
		{Name: "Gzipped", Input: packed, Flags: []string{top}},
		{Name: "Every rank written", Input: plain, Flags: []string{"-o", w.everyRank()}},
	}, err
}

// compress writes one stream, as the gzip program does.
func compress(ctx context.Context, from, to string) error {
	file, err := os.Open(from)
	if err != nil {
		return err
	}
	defer file.Close()
	return output.Write(ctx, to, func(w io.Writer) error {
		packer := gzip.NewWriter(w)
		_, err := io.Copy(packer, file)
		return errors.Join(err, packer.Close())
	})
}

func (v *variant) measureOnce(ctx context.Context, w *workspace, usual *variant) error {
	if _, err := warm(v.Input); err != nil {
		return err
	}
	defer os.Remove(w.everyRank()) // which keeps its write-back out of the next run
	changed := *w
	changed.env = v.Env
	run, err := changed.runRondo(ctx, v.Input, true, v.Flags...)
	if err != nil {
		return err
	}
	v.Runs = append(v.Runs, run)
	return v.check(run, usual.Runs[0])
}

// check takes the bound as a fingerprint of the ranks, since it depends on them all.
func (v *variant) check(run, usual rondoRun) error {
	if err := run.checkSameGraph(usual); err != nil {
		return err
	}
	if same := run.ErrorBound == usual.ErrorBound; same == v.otherRanks {
		return fmt.Errorf("its error bound is %v and the default run's %v, but they should %s",
			run.ErrorBound, usual.ErrorBound, map[bool]string{true: "differ", false: "be equal"}[v.otherRanks])
	}
	return nil
}

func (r variantResults) tables() []*table {
	t := newTable("Input", "Variant", "Load, s", "Solve, s", "Rounds", "Whole process, s", "Over the default", "Peak memory, MiB")
	for _, set := range r {
		for _, v := range set.Variants {
			if v.IsDefault {
				t.row(set.Graph, v.Name+": the default on this processor", "", "", "", "", "", "")
				continue
			}
			whole := wallTime(v.Runs)
			t.row(set.Graph, v.Name, spreadOf(v.Runs, rondoRun.load), spreadOf(v.Runs, rondoRun.solve), v.Runs[0].Rounds,
				whole, twoPlaces(whole.median/wallTime(set.Variants[0].Runs).median), peakMemory(v.Runs))
		}
	}
	return []*table{t}
}
