// Package replica is one worker's copy of a submitted program. Closures never
// travel: each worker runs the program from its start, and it halts at each job.
// There the worker does what the master orders, and the program later goes on with
// the result that the master has settled. So any worker can take any other's place.
package replica

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rondo/rondo/internal/checkpoint"
	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/hosted"
	"github.com/rondo/rondo/internal/layout"
	"github.com/rondo/rondo/runtime"
	"github.com/rondo/rondo/runtime/cluster/internal/jobdir"
	"github.com/rondo/rondo/runtime/cluster/internal/master"
	"github.com/rondo/rondo/runtime/cluster/internal/peer"
)

// A Program returns its exit code. Its context finds the job's inputs, and no other file.
type Program func(context.Context, hosted.Replica[runtime.Local, runtime.Job, runtime.Outcome]) int

// Setup is what a replica is made from.
type Setup struct {
	Dir     jobdir.Dir
	Request jobdir.Request
	Program Program
	Seat    int
	// Slots is how many units run at once.
	Slots int
	// Scratch is a folder of the replica's own, and Temp is the one that it lies in.
	Scratch, Temp string
	// Timeout is how long a worker may be silent.
	Timeout time.Duration

	// These are for a job over sites. Offers, unless nil, has the only folders whose files it may read.
	Offers []string
	Choose layout.Chooser
	Roster func(context.Context) ([]master.Member, error)
	// GiveUp ends the job, and this process.
	GiveUp func(error)
}

// A Replica is the program's way to the cluster.
type Replica struct {
	Request jobdir.Request

	setup   Setup
	node    *peer.Node
	outputs outputs
	shelf   func() *shelf

	// files has the program's inputs, and exports what other sites may read.
	files, exports files.System
	inputs         siteInputs
	links          []*siteLink
	// gathering is the time that the program has spent on other sites' results since its last step.
	gathering atomic.Int64

	// moving is held while the program runs, and at is where it has halted.
	moving sync.Mutex
	halts  chan *step
	at     atomic.Pointer[step]

	mu       sync.Mutex
	team     *team
	progress master.Progress
	account  master.Account
	placed   placement

	restFor atomic.Int64 // the attempt that is to write a checkpoint now
	totals  meter
	rounds  atomic.Int64
}

// Terms has the threads and the memory that this worker allows.
func (r *Replica) Terms() hosted.Terms { return r.Request.Terms }

// Temp is the worker's folder for temporary files.
func (r *Replica) Temp() string { return r.setup.Temp }

// Execute runs a job on the cluster. Local has the settings for this worker's part.
func (r *Replica) Execute(ctx context.Context, local runtime.Local, every checkpoint.Interval, job *runtime.Job) (runtime.Outcome, error) {
	if r.at.Load() != nil { // a task's own job
		return local.Execute(ctx, job)
	}
	s := &step{shape: shapeOf(job), local: local, every: every, job: job}
	result := r.halt(ctx, s)
	out := r.newOutput(result.Tasks, s.kept)
	for _, fault := range result.Faults {
		local.Skipped(errors.New(fault))
	}
	err := result.Failure.err()
	if err == nil {
		err = r.collect(ctx, s, result)
	}
	if err != nil {
		out.Close()
		return runtime.Outcome{}, err
	}
	return runtime.Outcome{Rounds: result.Rounds, Global: aligned(result.Global), Counters: result.Counters, Output: out}, nil
}

// Once has one worker make a file or a folder at a path. All then get its note,
// and a system in which they find it by its name.
func (r *Replica) Once(ctx context.Context, what hosted.Making, write func(ctx context.Context, path string) (note []byte, err error)) (files.System, []byte, error) {
	result := r.halt(ctx, &step{shape: what.Name, Making: what, make: write})
	return r.mount(what.Name, result.Maker, jobdir.Attempt(result.Maker)+"/"+madeFile), result.Note, result.Failure.err()
}

// Shares returns the workers' parts in the program's jobs so far, and the rest of their account.
func (r *Replica) Shares() (workers, counts any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	rest := r.account
	rest.Workers, rest.Across = nil, master.Across{}
	return r.account.Workers, rest
}

// Show tells the submitter how far the program has come.
func (r *Replica) Show(step string, done float64, note string) {
	const mostBytes = 500
	r.mu.Lock()
	defer r.mu.Unlock()
	r.progress.Step, r.progress.Note, r.progress.Done = step[:min(len(step), mostBytes)], note[:min(len(note), mostBytes)], 0
	if done > 0 { // JSON has no NaN
		r.progress.Done = min(done, 1)
	}
}

func (r *Replica) halt(ctx context.Context, s *step) report {
	s.ctx, s.cancel = context.WithCancelCause(ctx)
	s.resume = make(chan report)
	r.halts <- s
	result := <-s.resume
	r.adopt(result.Placed)
	r.gathering.Store(0)
	return result
}

func (r *Replica) runProgram() {
	ctx := files.With(context.Background(), r.files)
	end := &step{shape: "the end", code: r.setup.Program(ctx, r)}
	r.halt(ctx, end)
}

// reach lets the program run up to an order's step, and enters that.
func (r *Replica) reach(ctx context.Context, order master.Order) (*step, error) {
	r.moving.Lock()
	defer r.moving.Unlock()
	s := r.at.Load()
	if s == nil {
		go r.runProgram()
		s = <-r.halts
		r.at.Store(s)
	}
	results, err := r.resultsFrom(ctx, s.number, order)
	for _, result := range results {
		if err = s.expect(result.Shape); err != nil {
			break
		}
		s.leave()
		r.at.Store(nil)
		s.resume <- result
		next := <-r.halts
		next.number, s = s.number+1, next
		r.at.Store(s)
	}
	switch {
	case err != nil:
	case s.number > order.Job:
		err = peer.ErrAbandoned
	case order.Shape != "":
		err = s.expect(order.Shape)
	}
	if err == nil && !s.enter() {
		err = peer.ErrAbandoned
	}
	return s, err
}

// resultsFrom returns those of the steps from first up to the order's. Each names the one before.
func (r *Replica) resultsFrom(ctx context.Context, first int, order master.Order) (results []report, _ error) {
	for attempt := order.Previous; first+len(results) < order.Job; {
		result, err := r.getReport(ctx, attempt)
		if err != nil {
			return nil, err
		}
		results, attempt = append(results, result), result.Earlier
	}
	slices.Reverse(results)
	return results, nil
}

func (s *step) expect(shape string) error {
	if shape == s.shape {
		return nil
	}
	return fmt.Errorf("its step %d is %s, and another worker's was %s: the program must do the same on each, "+
		"so it cannot depend on the clock, on chance, on a map's order or on a machine's own files", s.number+1, s.shape, shape)
}
