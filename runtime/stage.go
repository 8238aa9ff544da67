package runtime

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/rondo/rondo/internal/parallel"
)

func (r *run) hire(workers int) {
	for len(r.workers) < workers {
		r.workers = append(r.workers, &worker{run: r, meter: r.meter, scratch: aligned(r.job.ScratchBytes)})
	}
}

func (r *run) stage(ctx context.Context, round int, stage *Stage) (err error) {
	tasks, resident := cmp.Or(len(stage.Splits), len(r.job.Partitions)), len(stage.Splits) == 0
	r.hire(min(r.threads, tasks))
	r.tallies = zeroed(r.tallies, tasks*stage.TallyBytes)
	r.meter.startStage(round, stage, tasks)
	if !r.sparse {
		listMemory := r.blocks
		if r.capped && len(r.job.Round) == 0 {
			listMemory /= 16 // the lists are the output, and a program may keep many open
		}
		r.records.startStage(stage.Lists, tasks, len(r.workers), listMemory)
	}
	if resident {
		err = r.partitionTasks(ctx, round, stage)
	} else {
		err = r.splitTasks(ctx, round, stage)
	}
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return err
	}

	if !r.sparse {
		r.records.count(r.meter)
	}
	if r.team != nil {
		if err := r.team.exchange(round, stage); err != nil {
			return err
		}
	}
	if resident {
		slices.Sort(r.running)
		r.mail.deliver(r.running)
	}
	if !r.sparse {
		if r.records.replace(); resident {
			r.shuffle()
		}
	}
	return nil
}

func (r *run) splitTasks(ctx context.Context, round int, stage *Stage) error {
	first, end := 0, len(stage.Splits)
	if r.team != nil {
		first, end = r.team.splits(r.team.Self, round, stage)
	}
	return parallel.EachUntilFailure(ctx, r.threads, end-first, func(ctx context.Context, thread, i int) error {
		return guard(func() error { return r.workers[thread].runTask(ctx, stage, round, first+i, thread) })
	})
}

func (r *run) partitionTasks(ctx context.Context, round int, stage *Stage) error {
	r.running = r.running[:0]
	for _, p := range r.order {
		if !r.sparse || r.mail.due[p] {
			r.running = append(r.running, p)
		}
	}
	r.bag ^= 1
	for _, w := range r.workers {
		w.bags[r.bag].reset()
	}
	err := r.each(ctx, r.running, stage.Name == "", func(thread, i, p int) error {
		if r.plan.streamed != nil && !r.sparse {
			r.readAhead(i)
		}
		defer r.leave(p)
		return r.workers[thread].runTask(ctx, stage, round, p, thread)
	})
	for _, w := range r.workers {
		err = cmp.Or(err, w.bags[r.bag].flush())
	}
	if r.team != nil {
		slices.Sort(r.running) // mail leaves in the order of its senders
	}
	return err
}

func (r *run) each(ctx context.Context, partitions []int, nameInErrors bool, do func(thread, i, p int) error) error {
	return parallel.Each(ctx, r.threads, len(partitions), func(thread, i int) error {
		err := guard(func() error { return do(thread, i, partitions[i]) })
		if err != nil && nameInErrors {
			return fmt.Errorf("partition %d: %w", partitions[i], err)
		}
		return err
	})
}
