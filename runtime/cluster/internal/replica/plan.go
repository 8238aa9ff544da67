package replica

import (
	"slices"

	"github.com/rondo/rondo/internal/layout"
	"github.com/rondo/rondo/internal/share"
	"github.com/rondo/rondo/runtime"
	"github.com/rondo/rondo/runtime/cluster/internal/master"
)

func (a *attempt) advance() (master.Reply, error) {
	s := a.step
	if s.job == nil && s.make == nil {
		ending, err := a.end()
		return master.Reply{Ending: ending}, err
	}
	state := report{Placed: a.placement()}
	if s.job != nil {
		state.Global = s.job.Global
	}
	if a.links != nil {
		return a.decide(state, nil)
	}
	next := a.firstPlan(&state)
	return a.conclude(state, next)
}

// conclude files what the next phase starts from or, if there is none, the step's result.
func (a *attempt) conclude(state report, next *master.Plan) (master.Reply, error) {
	state.Shape, state.Earlier = a.step.shape, a.Previous
	reply, err := a.file(state)
	if reply.Plan = next; next != nil {
		next.Shape, next.After = a.step.shape, a.Attempt
	}
	return reply, err
}

func (a *attempt) firstPlan(state *report) *master.Plan {
	a.adopt(state.Placed)
	switch job := a.step.job; {
	case job == nil:
		return &master.Plan{Phase: master.Load, Partitions: 1, Seats: a.seatsFor(1)}
	case isStateless(job):
		return a.planMap(state)
	default:
		partitions := max(1, len(job.Partitions))
		return &master.Plan{Phase: master.Rounds, Partitions: partitions, Seats: a.seatsFor(partitions)}
	}
}

// isStateless says whether a job is a map and perhaps a reduce, whose tasks can run anywhere, and twice.
func isStateless(job *runtime.Job) bool {
	stages := job.Setup
	holds := func(p runtime.Partition) bool { return p.StateBytes != 0 || p.MessageBytes != 0 || p.Pages != nil }
	unfit := func(s runtime.Stage) bool {
		return s.Sparse != nil || s.Run == nil || s.TallyBytes < 0 || len(sizesOf(job, &s)) == 0
	}
	return len(job.Round) == 0 && job.Collect == nil && job.Load == nil &&
		(len(stages) == 1 || len(stages) == 2 && stages[0].Lists == 0) && len(stages[0].Splits) > 0 &&
		!slices.ContainsFunc(job.Partitions, holds) && !slices.ContainsFunc(stages, unfit)
}

func sizesOf(job *runtime.Job, stage *runtime.Stage) []int64 {
	if len(stage.Splits) > 0 {
		return stage.Splits
	}
	return make([]int64, len(job.Partitions))
}

// addUnits makes enough to even out a site's workers, and few enough for the workflow's history.
func (a *attempt) addUnits(plan *master.Plan, sizes []int64, site, ofGroups int) {
	const leastUnits, mostUnits, unitsPerSlot, unitBytes = 8, 512, 4, 64 << 20
	var slots int
	for _, member := range a.Members {
		if site == master.Anywhere || a.siteOf(member.Seat) == site {
			slots += member.Slots
		}
	}
	var bytes int64
	for _, size := range sizes {
		bytes += size
	}
	units := max(1, min(len(sizes), mostUnits/ofGroups, max(leastUnits/ofGroups, unitsPerSlot*slots, int(bytes/unitBytes))))
	if plan.Bounds == nil {
		plan.Bounds = []int{0}
	}
	first := plan.Bounds[len(plan.Bounds)-1]
	for _, bound := range share.Bounds(sizes, units)[1:] {
		plan.Bounds, plan.Sites, plan.Holders = append(plan.Bounds, first+bound), append(plan.Sites, site), append(plan.Holders, 0)
	}
}

// A group is some splits in a row that are mapped in one site, as the units from First up to End.
type group struct{ Site, First, End int }

func (a *attempt) planMap(state *report) *master.Plan {
	job, stage := a.step.job, &a.step.job.Setup[0]
	sites := slices.Repeat([]int{state.Placed.Home}, len(stage.Splits))
	if a.links != nil && state.Placed.Plan != layout.Local {
		_, pieces := a.pieces()
		sites = sitesOf(pieces, state.Placed.Home)
	}
	plan, runs := &master.Plan{Phase: master.Map, Shuffles: len(job.Setup) > 1}, slices.Compact(slices.Clone(sites))
	end := 0
	for _, site := range runs {
		first, g := end, group{Site: site, First: len(plan.Sites)}
		for end < len(sites) && sites[end] == site {
			end++
		}
		a.addUnits(plan, stage.Splits[first:end], site, len(runs))
		g.End = len(plan.Sites)
		state.Groups = append(state.Groups, g)
	}
	for unit := range plan.Holders {
		plan.Holders[unit] = holderOf(stage, plan.Bounds[unit], plan.Bounds[unit+1])
	}
	return plan
}

// planAfter follows a map or a fold. A fold has each partition's task once for each group.
func (a *attempt) planAfter(state report) *master.Plan {
	plan, placed, site := &master.Plan{Phase: master.Reduce}, state.Placed, state.Placed.Home
	sizes := sizesOf(a.step.job, &a.step.job.Setup[1])
	switch {
	case a.Phase == master.Fold:
		plan.Phase = master.Merge
	case placed.Plan == layout.Distributed:
		plan.Phase = master.Fold
		for _, g := range state.Groups {
			a.addUnits(plan, sizes, g.Site, len(state.Groups))
		}
		return plan
	case placed.Plan == layout.Global && !placed.Gathers:
		site = master.Anywhere
	}
	a.addUnits(plan, sizes, site, 1)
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
