package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

const crawlInput = "cnr-2000.el"

// A textbookMatch shows what PageRank costs as a plain key/value job.
type textbookMatch struct {
	Textbook []solveRun `json:"textbook"`
	Rondo    []solveRun `json:"rondo"`
	Distance float64    `json:"l1_distance"` // the greatest of any run

	program, edges string
}

type solveRun struct {
	cost
	Rounds       int     `json:"rounds"`
	SolveSeconds float64 `json:"solve_seconds"`
}

func (w *workspace) prepareTextbook(ctx context.Context) (m *textbookMatch, err error) {
	m = new(textbookMatch)
	if m.program, err = w.program(ctx, w.textbook, "examples/textbook"); err != nil {
		return nil, err
	}
	m.edges, err = w.ensureInput(crawlInput, func(path string) error { return w.liftCrawl(ctx, 1, path) })
	return m, err
}

func (m *textbookMatch) measureOnce(ctx context.Context, w *workspace) error {
	if _, err := warm(m.edges); err != nil {
		return err
	}
	textbookRanks, rondoRanks := filepath.Join(w.scratch, "textbook.tsv"), filepath.Join(w.scratch, "rondo.tsv")
	defer os.Remove(textbookRanks)
	defer os.Remove(rondoRanks)
	textbook, err := m.runTextbook(ctx, w, textbookRanks)
	if err != nil {
		return err
	}
	rondo, err := w.runRondo(ctx, m.edges, true, "--solver", "power", "-o", rondoRanks)
	if err != nil {
		return err
	}
	distance, err := compareRanks(textbookRanks, rondoRanks, rondo.Nodes, 2*tolerance)
	if err != nil {
		return err
	}
	m.Textbook = append(m.Textbook, textbook)
	m.Rondo = append(m.Rondo, solveRun{rondo.cost, rondo.Rounds, rondo.SolveSeconds})
	m.Distance = max(m.Distance, distance)
	return nil
}

func (m *textbookMatch) runTextbook(ctx context.Context, w *workspace, ranks string) (run solveRun, err error) {
	spent, stats, err := w.runWithStats(ctx, m.program, m.edges, "-o", ranks, "--tol", fmt.Sprint(tolerance))
	if err != nil {
		return run, err
	}
	if err := json.Unmarshal(stats, &run); err != nil || run.Rounds <= 0 || run.SolveSeconds <= 0 {
		return run, fmt.Errorf("rounds or solve_seconds is missing from %q", stats)
	}
	run.cost = spent
	return run, nil
}
