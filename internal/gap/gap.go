// Package gap runs pr, the PageRank program of the GAP Benchmark Suite.
package gap

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/process"
)

// A Run is the figures of one run of pr.
type Run struct {
	process.Cost
	Nodes, Edges                            int64 // without self-loops and repeats
	Rounds                                  int
	ReadSeconds, BuildSeconds, TrialSeconds float64
	Top                                     map[int]float64 // by node, if [PrintTop] was given
}

// PrintTop is the flag that makes pr print its five highest scores, to six digits.
const PrintTop = "-a"

const maxRounds = 1000

// PageRank runs program on the edge list at path, which must end in ".el", to
// an error of about 1e-6.
func PageRank(ctx context.Context, program, path string, threads int, flags ...string) (Run, error) {
	// GAP stops on the L1 change in a round. At damping 0.85, a change of 1.5e-7
	// corresponds to an error of 1.5e-7 / (1 - 0.85).
	env := []string{"OMP_NUM_THREADS=" + strconv.Itoa(threads)}
	args := append([]string{"-f", path, "-i" + strconv.Itoa(maxRounds), "-t1.5e-7", "-n1", "-l"}, flags...)
	result, err := process.Run(ctx, env, program, args...)
	if err != nil {
		return Run{}, err
	}
	run, err := parse(result.Stdout)
	run.Cost = result.Cost
	return run, err
}

// Converged reports whether pr stopped before its limit of rounds. Its float32
// sums may never settle.
func (r Run) Converged() bool { return r.Rounds < maxRounds }

func parse(output string) (run Run, err error) {
	for _, figure := range []struct {
		label, format string
		values        []any
	}{
		{"Read Time:", "%g", []any{&run.ReadSeconds}},
		{"Build Time:", "%g", []any{&run.BuildSeconds}},
		{"Graph has", "%d nodes and %d", []any{&run.Nodes, &run.Edges}},
		{"Trial Time:", "%g", []any{&run.TrialSeconds}},
	} {
		_, rest, _ := strings.Cut(output, figure.label)
		if _, err := fmt.Sscanf(rest, figure.format, figure.values...); err != nil {
			return run, fmt.Errorf("GAP's pr would print %q and a number, but the output is %s", figure.label, input.Quote(output))
		}
	}
	run.Top = map[int]float64{}
	for line := range strings.Lines(output) {
		var node int
		var score float64
		if _, err := fmt.Sscanf(line, "%d:%g", &node, &score); err == nil {
			run.Top[node] = score
		}
		if strings.HasPrefix(strings.TrimSpace(line), strconv.Itoa(run.Rounds)+" ") {
			run.Rounds++
		}
	}
	return run, nil
}
