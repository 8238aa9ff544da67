package hits

import (
	"context"
	"fmt"
	"math"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/iterate"
)

// Lists returns those that [Scores] walks, for deriving them ahead of it.
func Lists() graph.Lists { return graph.InLists | graph.OutLists | graph.ListWeights }

// Options say when to stop. Start from [Defaults].
type Options struct {
	// Tolerance is the [Result.Change] that is small enough.
	Tolerance float64
	MaxRounds int
}

// Defaults returns a tolerance of 1e-9, within 1,000 rounds.
func Defaults() Options { return Options{Tolerance: 1e-9, MaxRounds: 1000} }

// Check returns the error that [Scores] would for the options, before a graph is loaded.
func (o Options) Check() error {
	switch {
	case !(o.Tolerance >= 0) || math.IsInf(o.Tolerance, 0):
		return fmt.Errorf("the tolerance must be finite and not negative, not %v", o.Tolerance)
	case o.MaxRounds < 1:
		return fmt.Errorf("the cap on rounds must be at least 1, not %d", o.MaxRounds)
	}
	return nil
}

// A Score is one node's.
type Score struct{ Hub, Authority float64 }

// A Result is what [Scores] found.
type Result struct {
	// Scores are by node number. The hubs sum to 1, and so do the authorities,
	// unless no link has a weight above 0. Then all are 0.
	Scores []Score
	// Rounds counts the updates of both vectors.
	Rounds int
	// Change is the L1 distance that the last round moved the hubs, plus that of the authorities.
	Change float64
}

// Scores finds the hubs and authorities. If the rounds run out, it returns the
// result that it has, and an error that wraps [iterate.ErrNotConverged].
func Scores(ctx context.Context, g *graph.Graph, options Options, on iterate.Executor) (Result, error) {
	if err := options.Check(); err != nil {
		return Result{}, fmt.Errorf("hits: %w", err)
	}
	result, err := iterate.PartProgram[Score, float64, iteration, tally]{
		Name:     "hits",
		Lists:    Lists(),
		Global:   iteration{Options: options},
		Step:     step,
		Drive:    steer,
		Dense:    func(*iteration) bool { return true },
		Width:    1,
		Reads:    Lists(),
		Progress: progress,
	}.Run(ctx, g, on)
	last := result.Global
	if err == nil && last.change > options.Tolerance {
		err = fmt.Errorf("%w: the rounds ran out at %d, with the change %.3g above the tolerance %g", iterate.ErrNotConverged, last.rounds, last.change, options.Tolerance)
	}
	return Result{Scores: result.Values, Rounds: last.rounds, Change: last.change}, err
}
