package replica

import (
	"slices"

	"github.com/rondo/rondo/internal/share"
	"github.com/rondo/rondo/runtime"
	"github.com/rondo/rondo/runtime/cluster/internal/master"
)

func (a *attempt) advance() (master.Reply, error) {
	switch s := a.step; {
	case s.make != nil:
		return master.Reply{Plan: &master.Plan{Shape: s.shape, Partitions: 1}}, nil
	case s.job == nil:
		ending, err := a.end()
		return master.Reply{Ending: ending}, err
	case isStateless(s.job):
		return master.Reply{Plan: a.planStage(0)}, nil
	default:
		return master.Reply{Plan: &master.Plan{Shape: s.shape, Partitions: max(1, len(s.job.Partitions))}}, nil
	}
}

// isStateless says whether a job is a map and perhaps a reduce, whose tasks can run anywhere, and twice.
func isStateless(job *runtime.Job) bool {
	stages := job.Setup
	holds := func(p runtime.Partition) bool { return p.StateBytes != 0 || p.MessageBytes != 0 || p.Pages != nil }
	unfit := func(s runtime.Stage) bool {
		return s.Sparse != nil || s.Run == nil || s.TallyBytes < 0 || tasksOf(job, &s) == 0
	}
	return len(job.Round) == 0 && job.Collect == nil && job.Load == nil &&
		(len(stages) == 1 || len(stages) == 2 && stages[0].Lists == 0) && len(stages[0].Splits) > 0 &&
		!slices.ContainsFunc(job.Partitions, holds) && !slices.ContainsFunc(stages, unfit)
}

func tasksOf(job *runtime.Job, stage *runtime.Stage) int { return len(sizesOf(job, stage)) }

func sizesOf(job *runtime.Job, stage *runtime.Stage) []int64 {
	if len(stage.Splits) > 0 {
		return stage.Splits
	}
	return make([]int64, len(job.Partitions))
}

// planStage makes enough units to even out the workers, and few enough for the workflow's history.
func (a *attempt) planStage(number int) *master.Plan {
	const leastUnits, mostUnits, unitsPerSlot, unitBytes = 8, 512, 4, 64 << 20
	job := a.step.job
	stage := &job.Setup[number]
	sizes := sizesOf(job, stage)
	var slots int
	for _, member := range a.Members {
		slots += member.Slots
	}
	var bytes int64
	for _, size := range sizes {
		bytes += size
	}
	units := min(len(sizes), mostUnits, max(leastUnits, unitsPerSlot*slots, int(bytes/unitBytes)))
	plan := &master.Plan{Shape: a.step.shape, Bounds: share.Bounds(sizes, units), Shuffles: number+1 < len(job.Setup)}
	for unit := range units {
		plan.Holders = append(plan.Holders, holderOf(stage, plan.Bounds[unit], plan.Bounds[unit+1]))
	}
	return plan
}

// holderOf returns the seat that has most of some splits' input at hand, or 0.
func holderOf(stage *runtime.Stage, first, end int) (seat int) {
	held := map[int]int64{}
	for _, origin := range stage.Origins[min(first, len(stage.Origins)):min(end, len(stage.Origins))] {
		if out, ours := origin.Output.(*output); ours {
			at := out.tasks[origin.Task]
			if held[at.Seat] += at.Bytes; held[at.Seat] > held[seat] {
				seat = at.Seat
			}
		}
	}
	return seat
}
