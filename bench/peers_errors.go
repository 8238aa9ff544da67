package main

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/rondo/rondo/internal/process"
	"github.com/rondo/rondo/pagerank"
)

const (
	// The reference is solved to the first, and bench/residual must prove the second.
	referenceTolerance, mostReferenceBound = 1e-11, 1e-10
	// mostPeerError is far above any tolerance here: a peer that exceeds it was given another problem.
	mostPeerError = 1e-4
	// mostGAPDeviation allows for float32 sums over a hub's in-links.
	mostGAPDeviation = 1e-2
)

// A gapError describes the exact answer to GAP's own problem, since GAP prints only five scores.
type gapError struct {
	Sum float64 `json:"sum"`
	// Distance is from the true ranks in L1, and Rescaled is the same after dividing by the sum.
	Distance float64 `json:"distance"`
	Rescaled float64 `json:"rescaled_distance"`
	// Deviation is the most that a printed score differs from that answer, relatively.
	Deviation float64 `json:"deviation"`
}

func (f *field) findErrors(ctx context.Context, w *workspace) error {
	reference, err := f.solve(ctx, w, referenceTolerance)
	if err != nil {
		return err
	}
	if f.ReferenceBound, err = f.certify(ctx, w); err != nil {
		return err
	}
	ours, err := f.solve(ctx, w, tolerance)
	if err != nil {
		return err
	}
	if f.Rondo.Error = floats.Distance(ours, reference, 1); f.Rondo.Error > f.LastRondo.ErrorBound+f.ReferenceBound {
		return fmt.Errorf("the error of Rondo is %.3g, above its bound of %.3g", f.Rondo.Error, f.LastRondo.ErrorBound)
	}
	for _, e := range f.Others {
		if e.Over == "" {
			if e.Error, err = distanceOf(e.ranks, reference); err != nil {
				return fmt.Errorf("%s: %w", e.Program, err)
			}
		}
	}

	loopless, err := f.solve(ctx, w, referenceTolerance, "--self-loops=drop")
	if err != nil {
		return err
	}
	f.GAPError, err = judgeGAP(f.path, f.LastGAP.Top, loopless, reference)
	f.GAP.Error = f.GAPError.Distance
	return err
}

// solve leaves the ranks in a file as well.
func (f *field) solve(ctx context.Context, w *workspace, tolerance float64, flags ...string) ([]float64, error) {
	args := []string{"pagerank", f.path, fmt.Sprint("--tol=", tolerance), "-o", w.everyRank()}
	if err := execute(ctx, w.rondo, append(args, flags...)...); err != nil {
		return nil, err
	}
	return readRanks(w.everyRank(), f.LastRondo.Nodes)
}

// certify has bench/residual bound the error of the last ranks that were solved.
func (f *field) certify(ctx context.Context, w *workspace) (bound float64, err error) {
	checker, err := w.program(ctx, "", "bench/residual")
	if err != nil {
		return 0, err
	}
	edges, err := os.Open(f.path)
	if err != nil {
		return 0, err
	}
	defer edges.Close()
	var printed strings.Builder
	command := exec.CommandContext(ctx, checker, w.everyRank(), fmt.Sprint(f.LastRondo.Nodes))
	command.Stdin, command.Stdout = edges, &printed
	if _, err := process.Measure(command); err != nil {
		return 0, err
	}
	if bound, err = strconv.ParseFloat(strings.TrimSpace(printed.String()), 64); err == nil && !(bound <= mostReferenceBound) {
		err = fmt.Errorf("the reference is proven only to %.3g, not to %g", bound, mostReferenceBound)
	}
	return bound, err
}

// distanceOf reads a float64 for each node.
func distanceOf(path string, reference []float64) (distance float64, err error) {
	raw, err := os.ReadFile(path)
	if err != nil {
		return 0, err
	}
	if len(raw) != 8*len(reference) {
		return 0, fmt.Errorf("it wrote %d bytes for %d nodes", len(raw), len(reference))
	}
	for node, rank := range reference {
		distance += math.Abs(math.Float64frombits(binary.LittleEndian.Uint64(raw[8*node:])) - rank)
	}
	if !(distance <= mostPeerError) {
		return 0, fmt.Errorf("its ranks are %.3g from the reference in L1, which is above %g", distance, mostPeerError)
	}
	return distance, nil
}

// judgeGAP takes the ranks of the graph without its self-loops. GAP drops those, and also the dangling
// rank D, so each node's jumps bring it 1 - d in place of 1 - d + d D. That scales all ranks alike.
func judgeGAP(edgeList string, printed map[int]float64, loopless, reference []float64) (found gapError, err error) {
	linking := idSet{has: make([]bool, len(loopless))}
	err = scanEdges(edgeList, func(source, target int) {
		if source != target {
			linking.add(source)
		}
	})
	if err != nil {
		return found, err
	}
	dangling := 0.0
	for node, rank := range loopless {
		if !linking.has[node] {
			dangling += rank
		}
	}
	const d = pagerank.DefaultDamping
	found.Sum, found.Rescaled = (1-d)/(1-d+d*dangling), floats.Distance(loopless, reference, 1)
	exact := floats.ScaleTo(make([]float64, len(loopless)), found.Sum, loopless)
	found.Distance = floats.Distance(exact, reference, 1)

	if len(printed) == 0 {
		return found, errors.New("GAP printed no scores")
	}
	for node, score := range printed {
		if node < 0 || node >= len(exact) || !(math.Abs(score/exact[node]-1) <= mostGAPDeviation) {
			return found, fmt.Errorf("GAP's score of %g for node %d does not answer the problem that it is taken to solve", score, node)
		}
		found.Deviation = max(found.Deviation, math.Abs(score/exact[node]-1))
	}
	return found, nil
}
