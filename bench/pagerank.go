package main

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/rondo/rondo/internal/process"
)

// A race is the runs of Rondo and GAP on one graph.
type race struct {
	Name string `json:"name"`
	// LeastSpeedUp and LeastSolveSpeedUp are the targets for GAP's times over Rondo's.
	LeastSpeedUp      float64 `json:"least_speed_up"`
	LeastSolveSpeedUp float64 `json:"least_solve_speed_up"`

	GAP    []gapRun    `json:"gap"`
	Rondo  []rondoRun  `json:"rondo"`
	Plain  []rondoRun  `json:"plain_rounds"`
	Stream []streamRun `json:"stream"`
}

// A streamRun is what bench/stream prints.
type streamRun struct {
	Bytes   int64   `json:"bytes"`
	Seconds float64 `json:"seconds"`
}

// pageRankSuite times rondo pagerank beside GAP's pr, and a plain round beside the reading of its indices.
func pageRankSuite(ctx context.Context, w *workspace) (results, error) {
	if err := w.checkGAP(); err != nil {
		return nil, err
	}
	streamer, err := w.program(ctx, "", "bench/stream")
	if err != nil {
		return nil, err
	}
	races := pageRankResults{
		{Name: webInput, LeastSpeedUp: 4, LeastSolveSpeedUp: 1.5},
		{Name: rmatInput, LeastSpeedUp: 5, LeastSolveSpeedUp: 6},
	}
	var turns []turn
	for _, r := range races {
		path, err := w.ensureGraph(ctx, r.Name)
		if err != nil {
			return nil, err
		}
		turns = append(turns,
			turn{r.Name, func() error { return r.measureWhole(ctx, w, path) }},
			turn{"plain rounds of " + r.Name, func() error { return r.measureRound(ctx, w, streamer, path) }})
	}
	return races, alternate(w.runs, turns)
}

func (r *race) measureWhole(ctx context.Context, w *workspace, path string) error {
	if _, err := warm(path); err != nil {
		return err
	}
	peer, err := w.runGAP(ctx, path)
	if err != nil {
		return err
	}
	run, err := w.runRondo(ctx, path, true, "--top=20")
	if err != nil {
		return err
	}
	return r.add(peer, run)
}

// add refuses runs on different graphs. GAP drops self-loops, so only its node count can be checked.
func (r *race) add(peer gapRun, run rondoRun) error {
	if run.Nodes != peer.Nodes {
		return fmt.Errorf("it has %d nodes for Rondo, but %d for GAP", run.Nodes, peer.Nodes)
	}
	r.GAP, r.Rondo = append(r.GAP, peer), append(r.Rondo, run)
	return nil
}

func (r *race) measureRound(ctx context.Context, w *workspace, streamer, path string) error {
	plain, err := w.runRondo(ctx, path, false, fmt.Sprint("--rounds=", plainRounds), "--top=1")
	if err != nil {
		return err
	}
	printed, err := process.Run(ctx, nil, streamer, path, strconv.Itoa(w.threads), strconv.Itoa(plainRounds))
	if err != nil {
		return err
	}
	var stream streamRun
	err = json.Unmarshal([]byte(printed.Stdout), &stream)
	r.Plain, r.Stream = append(r.Plain, plain), append(r.Stream, stream)
	return err
}
