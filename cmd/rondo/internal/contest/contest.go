// Package contest measures PageRank by Rondo and by its peers. Whatever holds a
// graph is a process of its own, so that each has its own peak of memory.
package contest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/datasets"
	"github.com/rondo/rondo/internal/gap"
	"github.com/rondo/rondo/internal/printable"
	"github.com/rondo/rondo/internal/process"
)

// Tolerance is the error, over all ranks, that each program aims for. GAP's
// float32 cannot reach Rondo's usual one.
const Tolerance = 1e-6

// A Contest is the settings for all graphs.
type Contest struct {
	Call *app.Call
	// Command is the arguments that make this program call [Contest.Play], with
	// the user's flags. The flags part and scratch, and an input, are added.
	Command    []string
	Threads    int
	GonumLimit int64  // edges and nodes together
	GAP        string // the path of pr, if it takes part
}

// An Input is one graph.
type Input struct{ Name, Path string }

// An entry is an Input, and the folder for the files made from it.
type entry struct {
	Input
	scratch string
}

// Run measures each program on each input, and keeps its files in scratch. If
// only peers fail, it returns the other results with the error.
func (c Contest) Run(ctx context.Context, inputs []Input, scratch string) (report Report, err error) {
	// Rondo goes first on all, so that a bad input is found before the slow work.
	entries, ours := make([]entry, len(inputs)), make([]Result, len(inputs))
	for i, in := range inputs {
		entries[i].Input = Input{printable.Line(in.Name), in.Path}
		if entries[i].scratch, err = os.MkdirTemp(scratch, ""); err != nil {
			return Report{}, err
		}
		if ours[i], err = c.measure(ctx, entries[i], rondoPart); err != nil {
			return Report{}, err
		}
	}
	report = Report{Threads: c.Threads, Tolerance: Tolerance, Skipped: []Skip{}}
	var failures []error
	for i, e := range entries {
		report.add(e.Name, "rondo", ours[i])
		for _, p := range c.peers() {
			result, err := p.measure(ctx, e, ours[i])
			if ctx.Err() != nil {
				return Report{}, ctx.Err()
			}
			if err == nil {
				report.add(e.Name, p.name, result)
				continue
			}
			report.Skipped = append(report.Skipped, Skip{e.Name, p.name, err.Error()})
			if errors.As(err, new(unfit)) {
				c.Call.Warnf("%s: %s is skipped: %v", e.Name, p.name, err)
			} else {
				failures = append(failures, fmt.Errorf("%s: %s failed: %w", e.Name, p.name, err))
			}
		}
	}
	return report, errors.Join(failures...)
}

type peer struct {
	name    string
	measure func(ctx context.Context, e entry, ours Result) (Result, error)
}

// An unfit error says why a peer was not tried on a graph.
type unfit struct{ error }

func (c Contest) peers() []peer {
	var peers []peer
	if c.GonumLimit > 0 {
		peers = append(peers, peer{"gonum", c.measureGonum})
	}
	if c.GAP != "" {
		peers = append(peers, peer{"gap", c.measureGAP})
	}
	return peers
}

func (c Contest) suitsGonum(r Result) bool { return r.Nodes+r.Edges <= c.GonumLimit }

func (c Contest) measureGonum(ctx context.Context, e entry, ours Result) (Result, error) {
	if !c.suitsGonum(ours) {
		size := ours.Nodes + ours.Edges
		return Result{}, unfit{fmt.Errorf("it could need %.0f MB; to run it, give --gonum-limit %d", math.Ceil(float64(size)*gonumBytesEach/1e6), size)}
	}
	return c.measure(ctx, e, gonumPart)
}

func (c Contest) measureGAP(ctx context.Context, e entry, ours Result) (Result, error) {
	if ours.Weighted {
		return Result{}, unfit{errors.New("its PageRank takes no weights")}
	}
	path := filepath.Join(e.scratch, edgesFile)
	defer os.Remove(path)
	if _, err := c.measure(ctx, e, edgesPart); err != nil {
		return Result{}, err
	}
	c.Call.Progress(datasets.Progress{Step: e.Name + ": gap"})
	run, err := gap.PageRank(ctx, c.GAP, path, c.Threads)
	if err != nil {
		return Result{}, err
	}
	if run.Nodes != ours.Nodes {
		return Result{}, fmt.Errorf("it read %d nodes, not %d", run.Nodes, ours.Nodes)
	}
	if !run.Converged() {
		c.Call.Warnf("%s: gap stopped at its limit of %d rounds, short of the tolerance", e.Name, run.Rounds)
	}
	return Result{
		Nodes: run.Nodes, Edges: run.Edges, Rounds: run.Rounds,
		LoadSeconds: run.ReadSeconds + run.BuildSeconds, SolveSeconds: run.TrialSeconds,
		PeakMB: megabytes(run.PeakBytes), PeakIsLimit: run.PeakBytes <= process.PeakFloor() && run.PeakBytes > 0,
	}, nil
}

// measure has a child process play one part.
func (c Contest) measure(ctx context.Context, e entry, part string) (result Result, err error) {
	c.Call.Progress(datasets.Progress{Step: e.Name + ": " + part})
	self, err := os.Executable()
	if err != nil {
		return result, err
	}
	args := append(append([]string{}, c.Command...), "--part="+part, "--scratch="+e.scratch, "--", e.Path)
	child, err := process.Run(ctx, nil, self, args...)
	warnings, failure := messages(child.Stderr)
	if part == rondoPart { // the other parts would repeat them
		for _, warning := range warnings {
			c.Call.Warnf("%s", warning)
		}
	}
	if exit := new(exec.ExitError); errors.As(err, &exit) {
		if failure, _, isUsage := strings.Cut(failure, "\nSee '"); isUsage {
			return result, app.Usagef("%s", failure)
		} else if failure != "" {
			return result, errors.New(failure)
		}
		return result, fmt.Errorf("the run on %s ended with %w; it may have lacked memory", e.Name, exit)
	} else if err != nil {
		return result, err
	}
	err = json.Unmarshal([]byte(child.Stdout), &result)
	result.PeakMB = megabytes(child.PeakBytes)
	return result, err
}

// messages takes apart what a rondo process printed on standard error.
func messages(stderr string) (warnings []string, failure string) {
	for _, message := range strings.Split("\n"+strings.TrimSpace(stderr), "\nrondo: ")[1:] {
		if warning, ok := strings.CutPrefix(message, "warning: "); ok {
			warnings = append(warnings, warning)
		} else {
			failure = message
		}
	}
	return warnings, failure
}
