package runtime

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/rondo/rondo/internal/parallel"
)

// Local runs jobs on threads of this process. The zero value uses all cores.
type Local struct {
	// Threads is the most tasks that run at once. With 1, they run in the order
	// of the partitions, on the caller's goroutine.
	Threads int
	// Observe, unless nil, is called after each round, on the caller's goroutine.
	Observe func(Event)
}

// ErrPanic is wrapped by the error of a job whose own code has panicked.
var ErrPanic = errors.New("panic")

// Execute implements [Executor].
func (l Local) Execute(ctx context.Context, job *Job) (outcome Outcome, err error) {
	if err = job.validate(); err == nil {
		err = guard(func() (err error) {
			outcome, err = newRun(l, job).toEnd(ctx)
			return err
		})
	}
	if err != nil {
		return Outcome{}, fmt.Errorf("%s: %w", cmp.Or(job.Name, "job"), err)
	}
	return outcome, nil
}

// A run is one job on a Local.
type run struct {
	*memory
	job     *Job
	observe func(Event)
	order   []int // of the partitions' tasks
	workers []worker
}

type worker struct {
	task           Task
	tally, scratch []byte
}

func newRun(l Local, job *Job) *run {
	r := &run{memory: newMemory(job), job: job, observe: l.Observe}
	r.workers = make([]worker, max(1, min(parallel.Threads(l.Threads), len(job.Partitions))))
	for i := range r.workers {
		r.workers[i].tally = aligned(job.TallyBytes + apartBytes)[:job.TallyBytes:job.TallyBytes]
		r.workers[i].scratch = aligned(job.ScratchBytes)
	}
	for p := range job.Partitions {
		r.order = append(r.order, p)
	}
	if len(r.workers) > 1 {
		// A long task that started last would leave the other threads idle.
		slices.SortStableFunc(r.order, func(a, b int) int { return cmp.Compare(job.Partitions[b].Work, job.Partitions[a].Work) })
	}
	return r
}

func (r *run) toEnd(ctx context.Context) (Outcome, error) {
	for round, stages := 0, []Stage{r.job.Setup}; ; round, stages = round+1, r.job.Round {
		stop, err := r.round(ctx, round, stages)
		if err != nil {
			return Outcome{}, fmt.Errorf("round %d: %w", round, err)
		}
		r.report(round)
		if stop {
			return Outcome{Rounds: round, Global: r.global}, r.collect(ctx)
		}
	}
}

func (r *run) round(ctx context.Context, round int, stages []Stage) (stop bool, err error) {
	for _, stage := range stages {
		if err := ctx.Err(); err != nil {
			return false, err
		}
		if stage.Run != nil {
			if err := r.eachPartition(ctx, func(w *worker, p int) error { return r.runTask(ctx, stage, round, p, w) }); err != nil {
				return false, err
			}
			r.shuffle()
		}
		if stage.Drive != nil {
			if stop, err := stage.Drive(round, r.global, r.tallies); stop || err != nil {
				return stop, err
			}
		}
	}
	return false, nil
}

func (r *run) runTask(ctx context.Context, stage Stage, round, p int, w *worker) error {
	clear(w.tally)
	w.task = Task{
		Round: round, Partition: p,
		Global: r.global, Inbox: r.inbox, State: r.states[p],
		Outbox: r.outbox[r.parts[p]:r.parts[p+1]:r.parts[p+1]],
		Tally:  w.tally, Scratch: w.scratch,
	}
	err := stage.Run(ctx, &w.task)
	copy(r.tallies[p*len(w.tally):], w.tally)
	return err
}

func (r *run) report(round int) {
	if r.observe == nil {
		return
	}
	event := Event{Job: r.job.Name, Round: round}
	if r.job.Progress != nil {
		event.Progress = r.job.Progress(r.global)
	}
	r.observe(event)
}

func (r *run) collect(ctx context.Context) error {
	r.dropMessages()
	if r.job.Collect == nil {
		return nil
	}
	return r.eachPartition(ctx, func(_ *worker, p int) error { return r.job.Collect(p, r.global, r.states[p]) })
}

func (r *run) eachPartition(ctx context.Context, do func(w *worker, p int) error) error {
	return parallel.Each(ctx, len(r.workers), len(r.order), func(worker, i int) error {
		if err := guard(func() error { return do(&r.workers[worker], r.order[i]) }); err != nil {
			return fmt.Errorf("partition %d: %w", r.order[i], err)
		}
		return nil
	})
}

// guard turns a panic into an error.
func guard(do func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v\n%s", ErrPanic, cause, debug.Stack())
		}
	}()
	return do()
}
