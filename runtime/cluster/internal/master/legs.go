package master

import (
	"slices"
	"time"
)

// runLegs runs a job whose partitions stay on their workers, from checkpoint to checkpoint.
func (m *master) runLegs(plan *Plan) (settled *call, err error) {
	order := Order{Shape: plan.Shape}
	var team []*seat
	for {
		seats, err := m.working()
		if err != nil {
			return nil, err
		}
		if seats = seats[:min(len(seats), plan.Partitions)]; !slices.Equal(seats, team) {
			team, order.Team = seats, m.Serial+1
		}
		order.Members, order.Saved = membersOf(team), m.Saved
		calls, err := m.runLeg(plan, team, order)
		if err != nil {
			return nil, err
		}

		var attempts []int
		var usage []Usage
		for _, c := range calls {
			attempts, usage = append(attempts, c.attempt), append(usage, c.Usage)
		}
		if at := slices.IndexFunc(calls, func(c *call) bool { return c.answered && c.Failed }); at >= 0 {
			return m.ask(Settle, Order{Shape: plan.Shape, Winners: attempts[at : at+1]})
		}
		if slices.ContainsFunc(calls, func(c *call) bool { return !c.answered }) {
			team, order.Stale = nil, attempts
			m.Account.Rollbacks++
			continue
		}
		if m.Account.addLeg(usage, m.Saved != nil); calls[0].Finished {
			return m.ask(Settle, Order{Shape: plan.Shape, Winners: attempts})
		}
		order.Stale, m.Saved = m.Saved, attempts
		m.Account.Checkpoints++
		if err := m.reachedSafety(); err != nil {
			return nil, err
		}
	}
}

// runLeg returns once all members have ended, or one has made the rest pointless.
func (m *master) runLeg(plan *Plan, team []*seat, order Order) (calls []*call, err error) {
	for _, s := range team {
		calls = append(calls, m.start(s, Leg, order))
	}
	running := func(c *call) bool { return !c.ended }
	decisive := func(c *call) bool { return c.ended && !c.Abandoned && (c.Failed || !c.answered) }
	for asked := false; slices.ContainsFunc(calls, running) && !slices.ContainsFunc(calls, decisive); {
		seats := m.those((*seat).works)
		if !asked && !calls[0].ended && !slices.Equal(seats[:min(len(seats), plan.Partitions)], team) {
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
