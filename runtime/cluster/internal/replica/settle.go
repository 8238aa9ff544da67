package replica

import (
	"cmp"
	"context"
	"maps"

	"github.com/rondo/rondo/runtime"
	"github.com/rondo/rondo/runtime/cluster/internal/master"
)

// settle merges the reports of the attempts that count. No other is ever read,
// so a stale attempt commits nothing, and each task is counted once.
func (a *attempt) settle() (master.Reply, error) {
	winners, err := a.getReports(a.ctx, a.Winners)
	if err != nil {
		return master.Reply{}, err
	}
	before, err := a.phaseBefore()
	if err != nil {
		return master.Reply{}, err
	}
	var result report
	var next *master.Plan
	switch a.Phase {
	case master.Sample, master.Push:
		return a.settleErrands(before, winners)
	case master.Load, master.Rounds:
		result = mergeMembers(winners)
	default:
		result, next = a.settleStage(before, winners)
	}
	result.Placed = before.Placed
	return a.conclude(result, next)
}

// mergeMembers adds to the leader's report what lies with the others.
func mergeMembers(members []report) report {
	result := members[0]
	for _, member := range members[1:] {
		result.States = append(result.States, member.States...)
		for task, at := range member.Tasks {
			result.Tasks[task] = cmp.Or(result.Tasks[task], at)
		}
	}
	return result
}

func (a *attempt) settleStage(before report, units []report) (result report, next *master.Plan) {
	s := a.step
	result = report{Global: aligned(before.Global), Faults: before.Faults, Counters: map[string]int64{}, Placed: before.Placed, Groups: before.Groups}
	maps.Copy(result.Counters, before.Counters)
	var tallies []byte
	for _, unit := range units {
		if result.Faults = append(result.Faults, unit.Faults...); int64(len(result.Faults)) > s.local.SkipBad {
			allowed := result.Faults[:s.local.SkipBad]
			bad := &failure{Text: s.name() + ": " + result.Faults[len(allowed)], Causes: []string{runtime.ErrBadRecord.Error()}}
			return report{Faults: allowed, Failure: bad}, nil
		} else if unit.Failure != nil {
			return report{Faults: result.Faults, Failure: unit.Failure}, nil
		}
		for name, n := range unit.Counters {
			result.Counters[name] += n
		}
		tallies, result.Tasks = append(tallies, unit.Tallies...), append(result.Tasks, unit.Tasks...)
	}

	stop, stage := false, 0
	if a.Phase == master.Fold {
		return result, a.planAfter(result)
	} else if a.Phase != master.Map {
		stage = 1
	}
	if drive := s.job.Setup[stage].Drive; drive != nil {
		result.Failure = failureOf(s.guarded(a.ctx, 1, func(ctx context.Context, _ int) (err error) {
			stop, err = drive(ctx, 0, result.Global, aligned(tallies))
			return err
		}))
	}
	switch {
	case result.Failure != nil || stage+1 == len(s.job.Setup):
		return result, nil
	case stop:
		return a.runWhole(), nil
	}
	return result, a.planAfter(result)
}

// runWhole is for a driver that stops after the map, whose output is then the job's but is not in the store.
func (a *attempt) runWhole() (result report) {
	outcome, err := a.step.settings(&result.Faults).Execute(a.ctx, a.step.job)
	if err == nil {
		defer outcome.Output.Close()
		result.Global, result.Counters = outcome.Global, outcome.Counters
		result.Tasks, err = a.keep(outcome.Output)
	}
	result.Failure = failureOf(err)
	return result
}
