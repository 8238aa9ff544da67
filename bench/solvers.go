package main

import (
	"context"
	"fmt"
	"math"
	"path/filepath"
	"runtime"
	"time"

	"github.com/rondo/rondo/datasets"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/iterate"
	"github.com/rondo/rondo/pagerank"
)

const (
	mostSolverLag = 1.1
	// leastSolverRun is how long a run repeats its pair of solves, which may take microseconds.
	leastSolverRun = 40 * time.Millisecond
)

type solverGraph struct {
	Name  string        `json:"name"`
	Nodes int           `json:"nodes"`
	Edges int64         `json:"edges"`
	Duels []*solverDuel `json:"duels"`

	source []string // its path and flags
}

// A solverDuel is the two solvers on one graph, to one tolerance.
type solverDuel struct {
	Tolerance     float64      `json:"tolerance"`
	DefaultRounds int          `json:"default_rounds"`
	PowerRounds   int          `json:"power_rounds"`
	Runs          []solverPair `json:"runs"`

	pairs int
}

// A solverPair is the seconds of a solve with each. That of a run holds its medians.
type solverPair struct {
	Default float64 `json:"default_seconds"`
	Power   float64 `json:"power_seconds"`
}

func (p solverPair) defaultSeconds() float64 { return p.Default }
func (p solverPair) powerSeconds() float64   { return p.Power }
func (p solverPair) lag() float64            { return p.Default / p.Power }

type solverResults []*solverGraph

// solverSuite times the default solver beside the power method. It measures no
// memory, so it may hold the graphs and call the library of this checkout.
func solverSuite(ctx context.Context, w *workspace) (results, error) {
	graphs, err := w.solverGraphs(ctx)
	if err != nil {
		return nil, err
	}
	for _, s := range graphs {
		note("%s", s.Name)
		if err := s.measure(ctx, w); err != nil {
			return nil, fmt.Errorf("%s: %w", s.Name, err)
		}
	}
	return solverResults(graphs), nil
}

// measure goes through a store, so that the command reads the crawls and takes the flags.
func (s *solverGraph) measure(ctx context.Context, w *workspace) error {
	store := filepath.Join(w.scratch, "graph.rondo")
	if err := execute(ctx, w.rondo, append([]string{"convert", "-o", store}, s.source...)...); err != nil {
		return err
	}
	g, err := datasets.Open(ctx, store, datasets.Options{})
	if err != nil {
		return err
	}
	s.Nodes, s.Edges, s.Duels = g.Nodes(), g.Edges(), []*solverDuel{{Tolerance: tolerance}, {Tolerance: pagerank.DefaultTolerance}}
	for _, d := range s.Duels {
		// What looks like a miss gets more runs, which all count, to tell it from noise.
		for len(d.Runs) < w.runs || len(d.Runs) < 4*w.runs && spreadOf(d.Runs, solverPair.lag).median > mostSolverLag {
			if err := d.measureOnce(ctx, g, w.threads); err != nil {
				return err
			}
		}
	}
	return nil
}

func (d *solverDuel) measureOnce(ctx context.Context, g *graph.Graph, threads int) (err error) {
	common := []pagerank.Option{pagerank.Tolerance(d.Tolerance), pagerank.On(iterate.Threads(threads)), pagerank.PowerMethod()}
	options := [2][]pagerank.Option{common[:2], common}
	var ranks [2]*pagerank.Ranks
	var pairs []solverPair
	for start := time.Now(); len(pairs) == 0 || time.Since(start) < leastSolverRun; d.pairs++ {
		var seconds [2]float64
		for i := range 2 {
			runtime.GC()                               // so that neither pays for the other's garbage
			solver, begun := (i+d.pairs)%2, time.Now() // they take turns at going first
			if ranks[solver], err = pagerank.Rank(ctx, g, options[solver]...); err != nil {
				return err
			}
			seconds[solver] = time.Since(begun).Seconds()
		}
		pairs = append(pairs, solverPair{seconds[0], seconds[1]})
	}
	d.Runs = append(d.Runs, solverPair{spreadOf(pairs, solverPair.defaultSeconds).median, spreadOf(pairs, solverPair.powerSeconds).median})
	d.DefaultRounds, d.PowerRounds = ranks[0].Rounds(), ranks[1].Rounds()
	return checkAgreement(ranks[0], ranks[1])
}

func checkAgreement(one, other *pagerank.Ranks) error {
	distance := 0.0
	for node := range one.Len() {
		distance += math.Abs(one.At(node) - other.At(node))
	}
	if most := one.ErrorBound() + other.ErrorBound(); !(distance <= most) {
		return fmt.Errorf("the solvers are %.3g apart in L1, but their bounds add up to %.3g", distance, most)
	}
	return nil
}

// tables lists every miss, and the worst case if there is none.
func (r solverResults) tables() []*table {
	times := newTable("Graph", "Nodes", "Edges", "Tolerance", "Default, rounds", "Power, rounds", "Default, ms", "Power, ms", "Ratio")
	goals, what := newTargets(), "The default's time over the power method's"
	worst, worstName := 0.0, ""
	for _, s := range r {
		for _, d := range s.Duels {
			lag := spreadOf(d.Runs, solverPair.lag)
			times.row(s.Name, s.Nodes, s.Edges, d.Tolerance, d.DefaultRounds, d.PowerRounds,
				threeDigits(1e3*spreadOf(d.Runs, solverPair.defaultSeconds).median), threeDigits(1e3*spreadOf(d.Runs, solverPair.powerSeconds).median), lag)
			name := fmt.Sprint(s.Name, " to ", d.Tolerance)
			if lag.median > mostSolverLag {
				goals.atMost(name, what, lag.median, mostSolverLag)
			}
			if lag.median > worst {
				worst, worstName = lag.median, name
			}
		}
	}
	if worst <= mostSolverLag {
		goals.atMost("The worst: "+worstName, what, worst, mostSolverLag)
	}
	return []*table{times, goals.table}
}
