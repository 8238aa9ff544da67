package master

import (
	"slices"
	"time"
)

// runLegs runs a job whose partitions stay on their workers, from checkpoint to checkpoint.
func (m *master) runLegs(plan *Plan) (settled *call, err error) {
	order := plan.order()
	var team []*seat
	for {
		if _, err := m.working(); err != nil {
			return nil, err
		}
		if seats := m.teamFor(plan); !slices.Equal(seats, team) {
			team, order.Team = seats, m.Serial+1
		}
		order.Members, order.Saved = membersOf(team), m.Saved
		calls, err := m.runLeg(plan, team, order)
		if err != nil {
			return nil, err
		}

		settle := plan.order()
		var attempts []int
		var usage []Usage
		for _, c := range calls {
			attempts, usage = append(attempts, c.attempt), append(usage, c.Usage)
		}
		if at := slices.IndexFunc(calls, func(c *call) bool { return c.answered && c.Failed }); at >= 0 {
			settle.Winners = attempts[at : at+1]
			return m.ask(Settle, settle)
		}
		if slices.ContainsFunc(calls, func(c *call) bool { return !c.answered }) {
			team, order.Stale = nil, attempts
			m.Account.Rollbacks++
			continue
		}
		if m.Account.addLeg(usage, m.Saved != nil); calls[0].Finished {
			settle.Winners = attempts
			return m.ask(Settle, settle)
		}
		order.Stale, m.Saved = m.Saved, attempts
		m.Account.Checkpoints++
		if err := m.reachedSafety(); err != nil {
			return nil, err
		}
	}
}

// teamFor returns the oldest workers, site by site.
func (m *master) teamFor(plan *Plan) (team []*seat) {
	if len(plan.Seats) == 0 {
		team = m.those((*seat).computes)
	}
	for site, most := range plan.Seats {
		there := m.those(func(s *seat) bool { return s.computes() && m.siteOf(s) == site })
		team = append(team, there[:min(len(there), most)]...)
	}
	return team[:min(len(team), plan.Partitions)]
}

// runLeg returns once all members have ended, or one has made the rest pointless.
func (m *master) runLeg(plan *Plan, team []*seat, order Order) (calls []*call, err error) {
	for _, s := range team {
		calls = append(calls, m.start(s, Leg, order))
	}
	running := func(c *call) bool { return !c.ended }
	decisive := func(c *call) bool { return c.ended && !c.Abandoned && (c.Failed || !c.answered) }
	for asked := false; slices.ContainsFunc(calls, running) && !slices.ContainsFunc(calls, decisive); {
		if !asked && !calls[0].ended && !slices.Equal(m.teamFor(plan), team) {
			asked = true
			m.start(team[0], Rest, Order{Leader: calls[0].attempt})
		}
		if err := m.wait(time.Time{}); err != nil {
			return nil, err
		}
	}
	if !slices.ContainsFunc(calls, func(c *call) bool { return !c.Abandoned }) {
		m.evict(team[0], "all workers abandoned their rounds")
	}
	for _, c := range calls {
		c.cancel()
	}
	return calls, nil
}
