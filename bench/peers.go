package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rondo/rondo/internal/gap"
	"github.com/rondo/rondo/internal/process"
	"github.com/rondo/rondo/pagerank"
)

// slowSeconds is the time above which a peer runs only once.
const slowSeconds = 10

// An entrant is one program on one graph.
type entrant struct {
	Program string    `json:"program"`
	Runs    []peerRun `json:"runs"`
	Over    string    `json:"over,omitempty"` // the cap at which it was ended
	Error   float64   `json:"true_error"`

	run   func(context.Context) (peerRun, error)
	ranks string // the file that it leaves them in
}

// A peerRun has the keys that peers.py and bench/gonumpeer print.
type peerRun struct {
	cost
	LoadSeconds  float64 `json:"load_seconds"`
	SolveSeconds float64 `json:"solve_seconds"`
	Version      string  `json:"version,omitempty"`
}

// A field is all the programs on one graph.
type field struct {
	Graph  string     `json:"graph"`
	Rondo  *entrant   `json:"rondo"`
	GAP    *entrant   `json:"gap"`
	Others []*entrant `json:"others"`

	LastRondo      rondoRun `json:"last_rondo"`
	LastGAP        gapRun   `json:"last_gap"`
	GAPError       gapError `json:"gap_error"`
	ReferenceBound float64  `json:"reference_bound"`

	path string
}

func (f *field) entrants() []*entrant { return append([]*entrant{f.Rondo, f.GAP}, f.Others...) }

type peerResults struct {
	Fields []*field    `json:"graphs"`
	Cap    process.Cap `json:"cap"`
	Floor  int64       `json:"peak_floor_bytes"`
}

// peerSuite times seven programs from the same text, and then finds each one's true error.
func peerSuite(ctx context.Context, w *workspace) (results, error) {
	r := &peerResults{Cap: w.cap}
	peers, err := w.otherPeers(ctx)
	if err != nil {
		return nil, err
	}
	if err := w.warmUp(ctx, peers); err != nil {
		return nil, err
	}
	var turns []turn
	for _, name := range []string{votesInput, cnrInput, webInput, rmatInput} {
		if !strings.Contains(name, w.only) {
			continue
		}
		f, err := w.newField(ctx, name, peers)
		if err != nil {
			return nil, err
		}
		r.Fields = append(r.Fields, f)
		for _, e := range f.entrants() {
			turns = append(turns, turn{e.Program + " on " + f.Graph, func() error { return e.measureOnce(ctx, f.path) }})
		}
	}
	if len(turns) == 0 {
		return nil, fmt.Errorf("no graph's name holds %q", w.only)
	}
	if err := alternate(w.runs, turns); err != nil {
		return nil, err
	}

	w.floor = process.PeakFloor() // from here on, this process holds ranks
	r.Floor = w.floor
	for _, f := range r.Fields {
		note("finding the errors on %s", f.Graph)
		if err := f.findErrors(ctx, w); err != nil {
			return nil, fmt.Errorf("%s: %w", f.Graph, err)
		}
	}
	if w.plot != "" {
		return r, r.draw(w.plot)
	}
	return r, nil
}

type peerCommand struct {
	name  string
	words []string
}

func (p peerCommand) arguments(edges, ranks string) []string {
	return slices.Concat(p.words[1:], []string{edges, ranks, fmt.Sprint(pagerank.DefaultDamping), fmt.Sprint(tolerance)})
}

// otherPeers checks that GAP is there too.
func (w *workspace) otherPeers(ctx context.Context) (peers []peerCommand, err error) {
	if err := w.checkGAP(); err != nil {
		return nil, err
	}
	if _, err := exec.LookPath(w.python); err != nil {
		return nil, fmt.Errorf("-python must name a Python that has igraph, NetworKit, SciPy and NetworkX: %w", err)
	}
	script, err := w.placeScript("peers.py")
	if err != nil {
		return nil, err
	}
	for _, name := range []string{"igraph", "NetworKit", "SciPy", "NetworkX"} {
		peers = append(peers, peerCommand{name, []string{w.python, script, strings.ToLower(name)}})
	}
	gonum, err := w.program(ctx, "", "bench/gonumpeer")
	return append(peers, peerCommand{"gonum", []string{gonum}}), err
}

// warmUp keeps the cost of a first import, which compiles and fills caches, out of the times.
func (w *workspace) warmUp(ctx context.Context, peers []peerCommand) error {
	path, err := w.ensureGraph(ctx, votesInput)
	for _, peer := range peers {
		if err == nil {
			note("warming up %s", peer.name)
			_, err = process.Run(ctx, nil, peer.words[0], peer.arguments(path, filepath.Join(w.scratch, "warm-up"))...)
		}
	}
	return err
}

func (w *workspace) newField(ctx context.Context, name string, peers []peerCommand) (f *field, err error) {
	f = &field{Graph: strings.TrimSuffix(name, ".el")}
	if f.path, err = w.ensureGraph(ctx, name); err != nil {
		return nil, err
	}
	f.Rondo = &entrant{Program: "Rondo", run: func(ctx context.Context) (peerRun, error) {
		run, err := w.runRondo(ctx, f.path, true, "--top=20")
		f.LastRondo = run
		return peerRun{cost: run.cost, LoadSeconds: run.load(), SolveSeconds: run.solve()}, err
	}}
	f.GAP = &entrant{Program: "GAP", run: func(ctx context.Context) (peerRun, error) {
		run, err := w.runGAP(ctx, f.path, gap.PrintTop)
		f.LastGAP = run
		return peerRun{cost: run.cost, LoadSeconds: run.load(), SolveSeconds: run.solve()}, err
	}}
	for _, peer := range peers {
		ranks := filepath.Join(w.scratch, f.Graph+"-"+peer.name)
		f.Others = append(f.Others, &entrant{Program: peer.name, ranks: ranks, run: func(ctx context.Context) (peerRun, error) {
			return w.runPeer(ctx, peer, f.path, ranks)
		}})
	}
	return f, nil
}

func (w *workspace) runPeer(ctx context.Context, peer peerCommand, edges, ranks string) (run peerRun, err error) {
	env := []string{fmt.Sprint("OMP_NUM_THREADS=", w.threads), fmt.Sprint("OPENBLAS_NUM_THREADS=", w.threads), fmt.Sprint("GOMAXPROCS=", w.threads)}
	result, err := w.cap.Run(ctx, env, peer.words[0], peer.arguments(edges, ranks)...)
	if run.cost = cost(result.Cost); err != nil {
		return run, err
	}
	return run, json.Unmarshal([]byte(result.Stdout), &run)
}

func (e *entrant) measureOnce(ctx context.Context, input string) error {
	if e.Over != "" || len(e.Runs) > 0 && e.Runs[0].Seconds > slowSeconds {
		return nil
	}
	if _, err := warm(input); err != nil {
		return err
	}
	run, err := e.run(ctx)
	if errors.Is(err, process.ErrOverMemory) || errors.Is(err, process.ErrOverTime) {
		e.Over, e.Runs, err = err.Error(), nil, nil
	}
	e.Runs = append(e.Runs, run)
	return err
}
