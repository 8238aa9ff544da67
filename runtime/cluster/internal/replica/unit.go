package replica

import (
	"bytes"
	"context"
	"time"

	"github.com/rondo/rondo/runtime"
	"github.com/rondo/rondo/runtime/cluster/internal/master"
)

func (a *attempt) unit() (master.Reply, error) {
	before, err := a.phaseBefore()
	if err != nil {
		return master.Reply{}, err
	}
	var done report
	switch a.Phase {
	case master.Sample:
		done.Errands, err = a.runErrands(before.Errands)
	case master.Push:
		err = a.push(before.Pushes[a.Unit])
	default:
		err = a.runTasks(before, &done)
	}
	done.Failure = failureOf(err)
	return a.file(done)
}

// phaseBefore returns what the order's phase starts from.
func (a *attempt) phaseBefore() (report, error) {
	before, err := a.getReport(a.ctx, a.After)
	a.adopt(before.Placed)
	return before, err
}

func (s *step) unitSettings(faults *[]string, slots int) runtime.Local {
	local := s.settings(faults)
	if local.Threads = 1; local.Memory > 0 {
		local.Memory = max(local.Memory/int64(slots), runtime.LeastMemory)
	}
	return local
}

// runTasks runs some of a stateless stage's, in turn, as a job of their own.
func (a *attempt) runTasks(before report, done *report) error {
	job, stage := a.step.job, a.step.job.Setup[0]
	if a.Phase != master.Map {
		stage = job.Setup[1]
	}
	sizes := sizesOf(job, &stage)
	first, count := a.First%len(sizes), a.End-a.First
	folds := a.newOutput(before.Tasks, nil)
	defer folds.Close()
	receive := a.receiver(before, folds, len(sizes))
	if a.Phase == master.Fold {
		stage.Run, stage.Lists, stage.TallyBytes = stage.Fold, 1, 0
	}

	local := a.step.unitSettings(&done.Faults, a.setup.Slots)
	local.SkipBad -= int64(len(before.Faults))
	if observe := local.Observe; observe != nil {
		local.Observe = func(e runtime.Event) {
			if e.Stage != "" { // units are handed out in order
				e.Done, e.Counters = (float64(first)+e.Done*float64(count))/float64(len(sizes)), before.Counters
				observe(e)
			}
		}
	}
	outcome, err := local.Execute(a.ctx, &runtime.Job{
		Name: job.Name, Global: before.Global, ScratchBytes: job.ScratchBytes,
		Setup: []runtime.Stage{{
			Name: stage.Name, Splits: sizes[first : first+count], Lists: stage.Lists, TallyBytes: stage.TallyBytes,
			Run: func(ctx context.Context, task *runtime.Task) error {
				defer a.countTask(time.Now())
				task.Partition += first
				defer func() { task.Partition -= first }()
				if receive != nil {
					task.Host = reducer{task.Host, ctx, task.Partition, receive}
				}
				return stage.Run(ctx, task)
			},
			Drive: func(_ context.Context, _ int, _, tallies []byte) (bool, error) {
				done.Tallies = bytes.Clone(tallies)
				return false, nil
			},
		}},
	})
	if err != nil {
		return err
	}
	defer outcome.Output.Close()
	if done.Counters = outcome.Counters; a.Phase == master.Map && len(job.Setup) > 1 {
		return a.offer(outcome.Output)
	}
	done.Tasks, err = a.keep(outcome.Output)
	return err
}
