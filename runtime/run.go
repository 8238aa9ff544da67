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

	job     *Job
	order   []int // of the partitions' tasks
	workers []*worker
	tallies []byte

	// These describe the stage at hand.
	sparse  bool
	running []int // the partitions with a task
	bag     int   // which of each worker's takes its mail
}

func newRun(ctx context.Context, l Local, job *Job) (*run, error) {
	if err := job.validate(); err != nil {
		return nil, err
	}
	if job.Load != nil {
		if err := job.Load(ctx, 0, len(job.Partitions)); err != nil {
			return nil, err
		}
	}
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
		memory: newMemory(job), records: newRecords(l.Temp, b), mail: newMail(len(job.Partitions), plan.mailBytes, l.Temp), meter: &meter{Local: l, job: job},
		budget: b, plan: plan, capped: l.Memory > 0, turn: make(chan struct{}, 1), job: job, order: plan.order(job),
	}
	for p := range job.Partitions {
		r.leave(p)
	}
	return r, nil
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
}

func (r *run) toEnd(ctx context.Context) (Outcome, error) {
	rounds, err := r.loop(ctx)
	if err == nil {
		err = r.collect(ctx)
	}
	if err != nil {
		return Outcome{}, err
	}
	return Outcome{Rounds: rounds, Global: r.global, Counters: r.meter.counters, Output: output{r.records.merger, r.records.takeOutput(), r.threads}}, nil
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
		if stage.Drive != nil {
			if stop, err := stage.Drive(ctx, round, r.global, r.tallies); stop || err != nil {
				return stop, err
			}
		}
		next := r.job.Round
		if i+1 < len(stages) {
			next = stages[i+1:]
		}
		if len(next) > 0 && !slices.Contains(r.mail.due, true) && next[0].isSparse(r.global) {
			return true, nil
		}
	}
	return false, nil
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
