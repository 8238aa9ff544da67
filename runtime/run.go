package runtime

import (
	"context"
	"fmt"
	goruntime "runtime"
	"slices"

	"github.com/rondo/rondo/internal/parallel"
)

// A run is one job on a Local.
type run struct {
	*memory
	records *records
	mail    *mail
	meter   *meter
	budget
	plan   residence
	capped bool
	// turn is held by the one task that may have large records.
	turn chan struct{}

	job        *Job
	first, end int     // the partitions of this process
	team       *member // unless it has them all
	order      []int   // of the partitions' tasks
	workers    []*worker
	tallies    []byte

	// These describe the stage at hand.
	sparse  bool
	running []int // the partitions with a task
	bag     int   // which of each worker's takes its mail
}

func newRun(ctx context.Context, l Local, job *Job, first, end int) (*run, error) {
	if err := job.validate(); err != nil {
		return nil, err
	}
	if job.Load != nil {
		if err := job.Load(ctx, first, end); err != nil {
			return nil, err
		}
	}
	job = job.only(first, end)
	plan, err := planResidence(job, parallel.Threads(l.Threads), l.Memory)
	if err != nil {
		return nil, err
	}
	b, err := newBudget(plan.threads, plan.recordBytes)
	if err != nil {
		return nil, err
	}
	if job.Collect != nil {
		b.threads = plan.threads // such a job has little use for records
	}
	plan.threads = b.threads
	if l.Temp == nil {
		l.Temp = Folder("")
	}
	r := &run{
		memory: newMemory(job), records: newRecords(l.Temp, b), meter: &meter{Local: l, job: job},
		budget: b, plan: plan, capped: l.Memory > 0, turn: make(chan struct{}, 1), job: job, first: first, end: end,
	}
	r.order = slices.DeleteFunc(plan.order(job), func(p int) bool { return !r.owns(p) })
	r.startMail(l.Temp)
	for p := range job.Partitions {
		r.leave(p)
	}
	return r, nil
}

// only returns the job with no state or pages for the other partitions.
func (job *Job) only(first, end int) *Job {
	if end-first == len(job.Partitions) {
		return job
	}
	part := *job
	part.Partitions, part.ResultBytes = slices.Clone(job.Partitions), 0
	for p := range part.Partitions {
		if p < first || p >= end {
			part.Partitions[p].StateBytes, part.Partitions[p].Pages = 0, nil
		}
	}
	return &part
}

// owns gives any task beyond the partitions to the process that has the last.
func (r *run) owns(task int) bool {
	return r.first <= task && (task < r.end || r.end == len(r.job.Partitions))
}

func (r *run) startMail(temp Storage) {
	r.mail = newMail(len(r.job.Partitions), r.plan.mailBytes, temp)
	for _, p := range r.order {
		r.mail.due[p] = true
	}
}

func (r *run) close() {
	r.records.close()
	r.dropMail()
}

func (r *run) dropMail() {
	for _, w := range r.workers {
		w.bags[0].close()
		w.bags[1].close()
	}
	if r.team != nil {
		for _, p := range r.team.peers {
			p.bags[0].close()
			p.bags[1].close()
		}
	}
}

func (r *run) toEnd(ctx context.Context) (Outcome, error) {
	rounds, err := r.loop(ctx)
	if err == nil {
		err = r.collect(ctx)
	}
	if err != nil {
		return Outcome{}, err
	}
	return r.outcome(rounds), nil
}

func (r *run) outcome(rounds int) Outcome {
	return Outcome{Rounds: rounds, Global: r.global, Counters: r.meter.counters, Output: output{merger: r.records.merger, sheaf: r.records.takeOutput(), threads: r.threads}}
}

// loop returns the last round.
func (r *run) loop(ctx context.Context) (round int, err error) {
	stop, err := r.fullRound(ctx, 0, r.job.Setup)
	if err != nil || len(r.job.Round) == 0 {
		return 0, err
	}
	if c := r.meter.Checkpoints; c != nil {
		return r.loopKeeping(ctx, c, stop)
	}
	for !stop && err == nil {
		round++
		stop, err = r.fullRound(ctx, round, r.job.Round)
	}
	return round, err
}

// fullRound is a round and its report.
func (r *run) fullRound(ctx context.Context, round int, stages []Stage) (stop bool, err error) {
	switch stop, err = r.round(ctx, round, stages); {
	case err == nil:
		r.meter.endRound(round, r.global)
	case len(r.job.Round) > 0:
		err = fmt.Errorf("round %d: %w", round, err)
	}
	return stop, err
}

func (r *run) round(ctx context.Context, round int, stages []Stage) (stop bool, err error) {
	for i := range stages {
		stage := &stages[i]
		r.sparse = stage.isSparse(r.global)
		if err := r.stage(ctx, round, stage); err != nil {
			return false, err
		}
		if round == 0 || len(stages) > 1 {
			r.dropBuffers()
		}
		next := r.job.Round
		if i+1 < len(stages) {
			next = stages[i+1:]
		}
		if r.team != nil {
			stop, err = r.team.judge(ctx, round, stage, next)
		} else {
			stop, err = r.drive(ctx, round, stage, next, slices.Contains(r.mail.due, true))
		}
		if stop || err != nil {
			return stop, err
		}
	}
	return false, nil
}

// drive also stops a job whose next stage would have no task.
func (r *run) drive(ctx context.Context, round int, stage *Stage, next []Stage, due bool) (stop bool, err error) {
	if stage.Drive != nil {
		if stop, err := stage.Drive(ctx, round, r.global, r.tallies); stop || err != nil {
			return stop, err
		}
	}
	return len(next) > 0 && !due && next[0].isSparse(r.global), nil
}

// dropBuffers frees those of one kind of stage before the next makes its own.
func (r *run) dropBuffers() {
	large := false
	for _, w := range r.workers {
		large = large || w.sentBytes > int64(r.share/16)
		w.buffers = buffers{}
	}
	if large && r.capped {
		goruntime.GC()
	}
}

func (r *run) collect(ctx context.Context) error {
	r.dropMessages()
	r.dropMail()
	if r.dropBuffers(); r.job.Collect == nil {
		return nil
	}
	return r.each(ctx, r.order, true, func(_, _, p int) error {
		if pages := r.job.Partitions[p].Pages; pages != nil && r.plan.tight {
			defer pages.Drop() // what follows the job may need the room
		}
		return r.job.Collect(p, r.global, r.states[p])
	})
}
