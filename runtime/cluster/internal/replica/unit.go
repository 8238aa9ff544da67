package replica

import (
	"bytes"
	"context"
	"time"

	"github.com/rondo/rondo/runtime"
	"github.com/rondo/rondo/runtime/cluster/internal/master"
)

// unit runs some tasks of a stateless stage, in turn, as a job of their own.
func (a *attempt) unit() (master.Reply, error) {
	before, err := a.stageBefore()
	if err != nil {
		return master.Reply{}, err
	}
	var done report
	job, stage := a.step.job, a.step.job.Setup[a.Stage]
	sizes := sizesOf(job, &stage)
	local := a.step.settings(&done.Faults)
	if local.Threads, local.SkipBad = 1, local.SkipBad-int64(len(before.Faults)); local.Memory > 0 {
		local.Memory = max(local.Memory/int64(a.setup.Slots), runtime.LeastMemory)
	}
	if observe := local.Observe; observe != nil {
		local.Observe = func(e runtime.Event) {
			if e.Stage != "" { // units are handed out in order
				e.Done, e.Counters = (float64(a.First)+e.Done*float64(a.End-a.First))/float64(len(sizes)), before.Counters
				observe(e)
			}
		}
	}
	outcome, err := local.Execute(a.ctx, &runtime.Job{
		Name: job.Name, Global: before.Global, ScratchBytes: job.ScratchBytes,
		Setup: []runtime.Stage{{
			Name: stage.Name, Splits: sizes[a.First:a.End], Lists: stage.Lists, TallyBytes: stage.TallyBytes,
			Run: func(ctx context.Context, task *runtime.Task) error {
				defer a.countTask(time.Now())
				task.Partition += a.First
				defer func() { task.Partition -= a.First }()
				if a.Stage > 0 {
					task.Host = reducer{task.Host, ctx, a}
				}
				return stage.Run(ctx, task)
			},
			Drive: func(_ context.Context, _ int, _, tallies []byte) (bool, error) {
				done.Tallies = bytes.Clone(tallies)
				return false, nil
			},
		}},
	})
	if err == nil {
		defer outcome.Output.Close()
		if done.Counters = outcome.Counters; a.Stage+1 < len(job.Setup) {
			err = a.offer(outcome.Output)
		} else {
			done.Tasks, err = a.keep(outcome.Output)
		}
	}
	done.Failure = failureOf(err)
	return a.file(done)
}

// stageBefore returns what the order's stage starts from.
func (a *attempt) stageBefore() (report, error) {
	if a.After == 0 {
		return report{Global: a.step.job.Global}, nil
	}
	return a.getReport(a.ctx, a.After)
}
