package replica

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"time"

	"github.com/rondo/rondo/internal/layout"
	"github.com/rondo/rondo/internal/share"
	"github.com/rondo/rondo/runtime/cluster/internal/master"
)

// A placement is what the steps so far have done about sites. Each report has it.
type placement struct {
	// Attempt is the one that made it, so that a worker keeps the latest. It is 0 on one cluster.
	Attempt int
	Plan    string
	Gathers bool
	// Home runs all that the plan does in one place.
	Home int
	// Pushed has the attempt that has copied an input to its own site, by the input's number.
	Pushed map[int]int
	// Rates are those that have been measured.
	Rates []errand
}

func (r *Replica) placement() placement {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.placed
}

func (r *Replica) adopt(p placement) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if p.Attempt > r.placed.Attempt {
		r.placed = p
	}
}

// decide chooses a step's plan, or first asks for a survey. Findings are nil until there has been one.
func (a *attempt) decide(state report, findings []errand) (master.Reply, error) {
	s := a.survey()
	known := slices.Concat(state.Placed.Rates, findings)
	for _, finding := range known {
		finding.addTo(&s)
	}
	errands := errandsFor(s)
	choice, err := a.choose(s, findings != nil || errands == nil)
	if err == nil && choice == nil {
		state.Errands = errands
		firsts := slices.CompactFunc(slices.Clone(errands), func(a, b errand) bool { return a.Site == b.Site })
		return a.conclude(state, plainUnits(master.Sample, len(firsts), func(unit int) int { return firsts[unit].Site }))
	} else if err == nil && s.DryRun && choice.Predictions != nil {
		err = layout.ErrDryRun
	}

	var next *master.Plan
	if state.Failure = failureOf(err); err == nil {
		rates := slices.DeleteFunc(known, func(e errand) bool { return e.From == e.Site })
		state.Placed = placement{a.Attempt, choice.Plan, choice.Gathers, choice.Site, state.Placed.Pushed, rates}
		if state.Pushes = a.pushesFor(s, choice); state.Pushes != nil {
			next = plainUnits(master.Push, len(state.Pushes), func(int) int { return choice.Site })
		} else {
			next = a.firstPlan(&state)
		}
	}
	reply, err := a.conclude(state, next)
	reply.Choice = choice
	return reply, err
}

// choose lets a dry run make the parts of something in place, since the choice comes after that.
func (a *attempt) choose(s layout.Survey, measured bool) (*layout.Choice, error) {
	if s.DryRun && a.step.IsPart && s.Plan != layout.Distributed {
		wet := s
		wet.DryRun, wet.Plan = false, layout.Auto
		if choice, _ := a.setup.Choose(wet, false); choice != nil {
			return choice, nil
		}
	}
	return a.setup.Choose(s, measured)
}

func plainUnits(phase string, units int, siteOf func(unit int) int) *master.Plan {
	plan := &master.Plan{Phase: phase, Bounds: []int{0}, Holders: make([]int, units)}
	for unit := range units {
		plan.Bounds, plan.Sites = append(plan.Bounds, unit+1), append(plan.Sites, siteOf(unit))
	}
	return plan
}

// pushesFor returns the inputs that must move, in a few units.
func (a *attempt) pushesFor(s layout.Survey, choice *layout.Choice) (units [][]int) {
	const mostUnits = 64
	var numbers []int
	for number, input := range a.inputs.all {
		moves := s.Direct && s.Holdings[input.site].Tasks > 0 && (choice.Plan == layout.Local || s.Slots[input.site] == 0)
		if moves && input.site != choice.Site && a.placement().Pushed[number] == 0 {
			numbers = append(numbers, number)
		}
	}
	return slices.Collect(slices.Chunk(numbers, len(numbers)/mostUnits+1))
}

func (a *attempt) push(inputs []int) error {
	defer a.countTask(time.Now())
	for _, number := range inputs {
		input := a.inputs.all[number]
		a.Show("pushing", 0, input.name)
		err := a.setup.Dir.Import(a.ctx, a.setup.Dir.Key(pushedKey(a.Attempt, number)), input.name)
		if err != nil && (input.listed || !errors.Is(err, fs.ErrNotExist)) {
			return err
		}
	}
	return nil
}

// settleErrands follows a survey or a push.
func (a *attempt) settleErrands(state report, units []report) (master.Reply, error) {
	if at := slices.IndexFunc(units, func(r report) bool { return r.Failure != nil }); at >= 0 {
		state.Failure = units[at].Failure
		return a.conclude(state, nil)
	}
	if a.Phase == master.Sample {
		var findings []errand
		for _, unit := range units {
			findings = append(findings, unit.Errands...)
		}
		return a.decide(state, findings)
	}
	pushed := map[int]int{}
	maps.Copy(pushed, state.Placed.Pushed)
	for unit, inputs := range state.Pushes {
		for _, number := range inputs {
			pushed[number] = a.Winners[unit]
		}
	}
	state.Placed.Attempt, state.Placed.Pushed = a.Attempt, pushed
	next := a.firstPlan(&state)
	return a.conclude(state, next)
}

// seatsFor returns the most members that each site gives to a loop.
func (a *attempt) seatsFor(partitions int) []int {
	placed, seats := a.placement(), make([]int, len(a.links))
	switch starts := a.rowStarts(); {
	case starts != nil:
		for site := range seats {
			seats[site] = starts[site+1] - starts[site]
		}
	case placed.Plan == layout.Global:
		return slices.Repeat([]int{partitions}, len(seats))
	case a.links != nil:
		seats[placed.Home] = partitions
	}
	return seats
}

// rowStarts returns each site's first partition, for a loop that stays beside its rows, and otherwise nil.
// Rows that were pushed out of the sites' order go to a neighbour.
func (a *attempt) rowStarts() []int {
	if a.placement().Plan != layout.Global || a.step.job == nil {
		return nil
	}
	kind, pieces := a.pieces()
	if kind != layout.Sums {
		return nil
	}
	sites, starts := sitesOf(pieces, a.placement().Home), make([]int, len(a.links)+1)
	next := len(sites)
	for site := len(a.links); site >= 0; site-- {
		first := next
		for first > 0 && sites[first-1] >= site {
			first--
		}
		if slices.Contains(sites[first:next], site) {
			next = first
		}
		starts[site] = next
	}
	return starts
}

// boundsFor deals each site's partitions to its members, who are known by their seats or attempts.
func (a *attempt) boundsFor(members []int) (bounds []int) {
	starts := a.rowStarts()
	for site := 0; site+1 < len(starts); site++ {
		work := make([]int64, starts[site+1]-starts[site])
		here := len(slices.DeleteFunc(slices.Clone(members), func(number int) bool { return a.siteOf(number) != site }))
		for _, bound := range share.Bounds(work, here)[:here] {
			bounds = append(bounds, starts[site]+bound)
		}
	}
	if bounds != nil {
		bounds = append(bounds, starts[len(starts)-1])
	}
	return bounds
}

// Across returns the account of a job over sites so far: the first choice that
// mattered, the seconds of each phase, and the bytes over each link.
func (r *Replica) Across() (first layout.Choice, all []layout.Choice, phases map[string]float64, links []layout.Link) {
	r.mu.Lock()
	across := r.account.Across
	r.mu.Unlock()
	across.Links = append([]layout.Link{}, across.Links...)
	across.AddMoved(r.Request.Layout.SiteNames(), r.site(), r.moved(false))
	slices.SortFunc(across.Links, func(a, b layout.Link) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To)) })

	phases = map[string]float64{master.Push: 0, master.Map: 0, master.Reduce: 0}
	maps.Copy(phases, across.Seconds)
	phases[master.Merge] += time.Duration(r.gathering.Load()).Seconds()
	first.Plan, first.Reason = layout.Local, "no step had a choice"
	if at := max(0, slices.IndexFunc(across.Choices, func(c layout.Choice) bool { return c.Predictions != nil })); at < len(across.Choices) {
		first = across.Choices[at]
	}
	if plan := r.Request.Layout.Plan; plan != layout.Auto && !r.Request.Layout.DryRun {
		first.Plan, first.Reason = plan, "--plan "+plan+" was given"
	}
	return first, append([]layout.Choice{}, across.Choices...), phases, across.Links
}
