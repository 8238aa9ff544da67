package harmonic

import (
	"context"
	"fmt"
	"math"
	"math/bits"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/iterate"
)

// Lists returns those that [Centrality] walks, for deriving them ahead of it.
func Lists() graph.Lists { return graph.InLists | graph.OutLists }

// Options trade time for accuracy. Start from [Defaults].
type Options struct {
	// Registers is a power of two from 16 to 4,096. Four times as many halve the error.
	Registers int
	// Seed picks the hashes.
	Seed uint64
	// MaxRounds caps the rounds of each pass, and so the distances that count.
	MaxRounds int
}

// Defaults returns 256 registers, the seed 1, and at most 1,000 rounds.
func Defaults() Options { return Options{Registers: 256, Seed: 1, MaxRounds: 1000} }

// Check returns the error that [Centrality] would for the options, before a graph is loaded.
func (o Options) Check() error {
	switch {
	case o.Registers < 16 || o.Registers > 4096 || bits.OnesCount(uint(o.Registers)) != 1:
		return fmt.Errorf("the registers must be a power of two from 16 to 4096, not %d", o.Registers)
	case o.MaxRounds < 1:
		return fmt.Errorf("the cap on rounds must be at least 1, not %d", o.MaxRounds)
	}
	return nil
}

// A Result is what [Centrality] found.
type Result struct {
	// Values are by node number.
	Values []float64
	// RelativeError is the standard error of a value over seeds, as a share of it:
	// about 1.04/√registers, and less for a node that few reach. Nodes with much the
	// same nodes behind them err together.
	RelativeError float64
	// Rounds counts those of the longest pass.
	Rounds int
}

// Centrality estimates each node's harmonic centrality. If the rounds run out, it
// returns the sums over the distances so far, and an error that wraps
// [iterate.ErrNotConverged].
func Centrality(ctx context.Context, g *graph.Graph, options Options, on iterate.Executor) (Result, error) {
	if err := options.Check(); err != nil {
		return Result{}, fmt.Errorf("harmonic: %w", err)
	}
	const registersPerPass = 64 // a cache line
	registers := min(options.Registers, registersPerPass)
	passes, words := options.Registers/registers, registers/registersPerWord
	result, err := iterate.PartProgram[ball, uint64, search, tally]{
		Name:     "harmonic",
		Lists:    Lists(),
		Global:   search{Options: options, passes: passes, words: words},
		Step:     step,
		Drive:    steer,
		Dense:    func(*search) bool { return true },
		Width:    words,
		Reads:    graph.InLists,
		Progress: progress,
	}.Run(ctx, g, on)
	if err != nil {
		return Result{}, err
	}
	values := make([]float64, len(result.Values))
	for node, b := range result.Values {
		values[node] = b.nearest + b.further/float64(passes)
	}
	if result.Global.cutShort {
		err = fmt.Errorf("%w: the rounds ran out, so any distances beyond %d are left out", iterate.ErrNotConverged, options.MaxRounds)
	}
	// Taking 2 off fits the errors that P. Flajolet and others (2007) give for few registers.
	relativeError := math.Sqrt(variance / float64((registers-2)*passes))
	return Result{Values: values, RelativeError: relativeError, Rounds: result.Global.longestPass}, err
}
