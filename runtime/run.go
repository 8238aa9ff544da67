package runtime

import (
	"cmp"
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
	meter   *meter
	budget
	capped bool
	// turn is held by the one task that may have large records.
	turn chan struct{}

	job     *Job
	order   []int // of the partitions' tasks
	workers []*worker
	tallies []byte
}

func newRun(l Local, b budget, job *Job) *run {
	r := &run{memory: newMemory(job), records: newRecords(l.Temp, b), meter: &meter{Local: l, job: job}, budget: b, capped: l.Memory > 0, turn: make(chan struct{}, 1), job: job}
	for p := range job.Partitions {
		r.order = append(r.order, p)
	}
	if r.threads > 1 {
		// A long task that started last would leave the other threads idle.
		slices.SortStableFunc(r.order, func(a, b int) int { return cmp.Compare(job.Partitions[b].Work, job.Partitions[a].Work) })
	}
	return r
}

func (r *run) toEnd(ctx context.Context) (Outcome, error) {
	for round, stages := 0, r.job.Setup; ; round, stages = round+1, r.job.Round {
		stop, err := r.round(ctx, round, stages)
		if err != nil && len(r.job.Round) > 0 {
			err = fmt.Errorf("round %d: %w", round, err)
		}
		if err != nil {
			return Outcome{}, err
		}
		r.meter.endRound(round, r.global)
		if !stop && len(r.job.Round) > 0 {
			continue
		}
		if err := r.collect(ctx); err != nil {
			return Outcome{}, err
		}
		return Outcome{Rounds: round, Global: r.global, Counters: r.meter.counters, Output: output{r.records.merger, r.records.takeOutput(), r.threads}}, nil
	}
}

func (r *run) round(ctx context.Context, round int, stages []Stage) (stop bool, err error) {
	for i := range stages {
		if err := r.stage(ctx, round, &stages[i]); err != nil {
			return false, err
		}
		if round == 0 || len(stages) > 1 {
			r.dropBuffers()
		}
		if drive := stages[i].Drive; drive != nil {
			if stop, err := drive(round, r.global, r.tallies); stop || err != nil {
				return stop, err
			}
		}
	}
	return false, nil
}

func (r *run) stage(ctx context.Context, round int, stage *Stage) error {
	tasks := cmp.Or(len(stage.Splits), len(r.order))
	for len(r.workers) < min(r.threads, tasks) {
		r.workers = append(r.workers, &worker{run: r, meter: r.meter, scratch: aligned(r.job.ScratchBytes)})
	}
	r.tallies = zeroed(r.tallies, tasks*stage.TallyBytes)
	listMemory := r.blocks
	if r.capped && len(r.job.Round) == 0 {
		listMemory /= 16 // the lists are the output, and a program may keep many open
	}
	r.records.startStage(stage.Lists, tasks, len(r.workers), listMemory)
	r.meter.startStage(round, stage, tasks)

	var err error
	if len(stage.Splits) > 0 {
		err = parallel.EachUntilFailure(ctx, r.threads, tasks, func(ctx context.Context, thread, split int) error {
			return guard(func() error { return r.workers[thread].runTask(ctx, stage, round, split, thread) })
		})
	} else {
		err = r.eachPartition(ctx, stage.Name == "", func(thread, p int) error { return r.workers[thread].runTask(ctx, stage, round, p, thread) })
		r.shuffle()
	}
	if err = cmp.Or(err, ctx.Err()); err == nil {
		r.records.endStage(r.meter)
	}
	return err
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
	if r.dropBuffers(); r.job.Collect == nil {
		return nil
	}
	return r.eachPartition(ctx, true, func(_, p int) error { return r.job.Collect(p, r.global, r.states[p]) })
}

func (r *run) eachPartition(ctx context.Context, nameInErrors bool, do func(thread, p int) error) error {
	return parallel.Each(ctx, r.threads, len(r.order), func(thread, i int) error {
		err := guard(func() error { return do(thread, r.order[i]) })
		if err != nil && nameInErrors {
			return fmt.Errorf("partition %d: %w", r.order[i], err)
		}
		return err
	})
}
