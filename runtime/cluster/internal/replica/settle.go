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
	var result report
	var next *master.Plan
	if job := a.step.job; job == nil || !isStateless(job) {
		result = mergeMembers(winners)
	} else if result, next, err = a.settleStage(winners); err != nil {
		return master.Reply{}, err
	}
	result.Shape, result.Earlier = a.step.shape, a.Previous
	reply, err := a.file(result)
	reply.Plan = next
	return reply, err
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

func (a *attempt) settleStage(units []report) (result report, next *master.Plan, err error) {
	before, err := a.stageBefore()
	if err != nil {
		return result, nil, err
	}
	s := a.step
	result = report{Global: aligned(before.Global), Faults: before.Faults, Counters: map[string]int64{}}
	maps.Copy(result.Counters, before.Counters)
	var tallies []byte
	for _, unit := range units {
		if result.Faults = append(result.Faults, unit.Faults...); int64(len(result.Faults)) > s.local.SkipBad {
			allowed := result.Faults[:s.local.SkipBad]
			bad := &failure{Text: s.name() + ": " + result.Faults[len(allowed)], Causes: []string{runtime.ErrBadRecord.Error()}}
			return report{Faults: allowed, Failure: bad}, nil, nil
		} else if unit.Failure != nil {
			return report{Faults: result.Faults, Failure: unit.Failure}, nil, nil
		}
		for name, n := range unit.Counters {
			result.Counters[name] += n
		}
		tallies, result.Tasks = append(tallies, unit.Tallies...), append(result.Tasks, unit.Tasks...)
	}

	stop := false
	if drive := s.job.Setup[a.Stage].Drive; drive != nil {
		result.Failure = failureOf(s.guarded(a.ctx, 1, func(ctx context.Context, _ int) (err error) {
			stop, err = drive(ctx, 0, result.Global, aligned(tallies))
			return err
		}))
	}
	switch {
	case result.Failure != nil || a.Stage+1 == len(s.job.Setup):
		return result, nil, nil
	case stop:
		return a.runWhole(), nil, nil
	}
	return result, a.planStage(a.Stage + 1), nil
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
