//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rondo/rondo/internal/devserver"
	"github.com/rondo/rondo/internal/output"
)

const (
	storeFolder            = "cluster-store" // in the work folder
	countInput, countBytes = "prose-100MB.txt", 100e6
	barrierInput           = "p2p-Gnutella31.txt.gz" // wiki-Vote has only one partition
	barrierRounds          = 100
)

type clusterResults struct {
	Graphs  []*clusterGraph `json:"graphs"`
	Small   []*trial        `json:"small_jobs"`
	Barrier *trial          `json:"barrier"`
	Loss    *trial          `json:"lost_worker"`
	Slow    *trial          `json:"slow_worker"`
}

type clusterGraph struct {
	Name string   `json:"name"`
	GAP  []gapRun `json:"gap"`
	// Plain is for the cost of a round, and the other two are whole commands.
	Plain     *trial `json:"plain_rounds"`
	FromText  *trial `json:"from_text"`
	FromStore *trial `json:"from_store"`
	// ValuesRead is how many values one worker needs from the other in a round, by the edge list.
	ValuesRead int `json:"values_read"`

	text, store string
}

// clusterSuite times workers on loopback beside one machine and GAP, and then with faults.
func clusterSuite(ctx context.Context, w *workspace) (results, error) {
	if err := w.checkGAP(); err != nil {
		return nil, err
	}
	found, err := w.prepareCluster(ctx)
	if err != nil {
		return nil, err
	}
	r, err := startRig(ctx, w, devserver.Options{})
	if err != nil {
		return nil, err
	}
	defer r.close()

	var turns []turn
	add := func(trials ...*trial) {
		for _, t := range trials {
			turns = append(turns, turn{t.Name, func() error { return t.measureOnce(ctx, r) }})
		}
	}
	for _, g := range found.Graphs {
		turns = append(turns, turn{"GAP on " + g.Name, func() error { return g.measureGAP(ctx, w) }})
		add(g.Plain, g.FromText, g.FromStore)
	}
	add(found.Small...)
	add(found.Barrier, found.Loss, found.Slow)
	if err := alternate(w.runs, turns); err != nil {
		return nil, err
	}
	for _, g := range found.Graphs {
		note("counting the values that cross in %s", g.Name)
		if g.ValuesRead, err = countValuesRead(g.text, g.Plain.Clusters[0].Runs[0]); err != nil {
			return nil, fmt.Errorf("%s: %w", g.text, err)
		}
	}
	return found, nil
}

func (w *workspace) prepareCluster(ctx context.Context) (*clusterResults, error) {
	data, err := publicData()
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Join(w.dir, storeFolder), 0o755); err != nil {
		return nil, err
	}
	r := new(clusterResults)
	for _, name := range []string{webInput, rmatInput} {
		g, err := w.prepareClusterGraph(ctx, name)
		if err != nil {
			return nil, err
		}
		r.Graphs = append(r.Graphs, g)
	}
	text, err := w.ensureInput(filepath.Join(storeFolder, countInput), func(path string) error {
		return output.Write(ctx, path, func(out io.Writer) error { return writeProse(out, countBytes, proseSeed) })
	})
	r.Loss, r.Slow = lossTrial(r.Graphs[0].store), slowTrial(text)
	r.Small = []*trial{
		onTwoWorkers("pagerank", filepath.Join(data, votesFile), fmt.Sprint("--tol=", tolerance)),
		onTwoWorkers("kmeans", filepath.Join(data, "points", "birch2.txt.gz"), "--clusters=100"),
	}
	r.Barrier = onTwoWorkers("pagerank", filepath.Join(data, "snap", barrierInput), fmt.Sprint("--rounds=", barrierRounds))
	r.Barrier.Clusters = append(r.Barrier.Clusters, &setting{
		Name: "a checkpoint each round", Flags: []string{"--checkpoint-every=1"}, workers: plainWorkers(2), check: undisturbed,
	})
	return r, err
}

func (w *workspace) prepareClusterGraph(ctx context.Context, name string) (g *clusterGraph, err error) {
	g = &clusterGraph{Name: strings.TrimSuffix(name, ".el")}
	if g.text, err = w.ensureGraph(ctx, name); err != nil {
		return nil, err
	}
	g.store, err = w.ensureInput(filepath.Join(storeFolder, g.Name+".rondo"), func(path string) error {
		return execute(ctx, w.rondo, "convert", g.text, "-o", path)
	})
	g.Plain = onTwoWorkers("pagerank", g.store, fmt.Sprint("--rounds=", plainRounds))
	g.Plain.Clusters[0].check = sharedThroughout
	g.FromText = onTwoWorkers("pagerank", g.text, fmt.Sprint("--tol=", tolerance), topRanks)
	g.FromStore = onTwoWorkers("pagerank", g.store, fmt.Sprint("--tol=", tolerance), topRanks)
	return g, err
}

func plainWorkers(n int) []host { return slices.Repeat([]host{{flags: []string{"--threads=1"}}}, n) }

func onTwoWorkers(command, input string, flags ...string) *trial {
	return &trial{
		Name:     strings.Join(append([]string{command, filepath.Base(input)}, flags...), " "),
		Args:     append([]string{command, input}, flags...),
		Clusters: []*setting{{Name: "2 workers", workers: plainWorkers(2), check: undisturbed}},
	}
}

// sharedThroughout refuses a run whose second worker came late, since the rounds before that send nothing.
func sharedThroughout(run jobRun) error {
	if len(run.Workers) != 2 || run.Cluster.Checkpoints > 0 || run.Cluster.Rounds != plainRounds {
		return errors.New("the two workers did not share every round")
	}
	return undisturbed(run)
}

func (g *clusterGraph) measureGAP(ctx context.Context, w *workspace) error {
	if _, err := warm(g.text); err != nil {
		return err
	}
	run, err := w.runGAP(ctx, g.text)
	g.GAP = append(g.GAP, run)
	return err
}
