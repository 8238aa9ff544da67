package master

import (
	"slices"
	"time"

	"go.temporal.io/sdk/workflow"
)

// A stage is a board and its calls.
type stage struct {
	*board
	order  Order
	calls  []unitCall
	failed bool
}

type unitCall struct {
	*call
	unit int
}

// runStage returns the settling of a phase, and the stage itself if the next reads its output from the workers.
func (m *master) runStage(plan *Plan, source *stage) (settled *call, next *stage, err error) {
	s := &stage{board: newBoard(plan), order: plan.order()}
	s.sites = len(m.Sites)
	if s, err = m.finishStage(s, source); err != nil {
		return nil, nil, err
	}
	order := s.order
	order.Winners, _ = s.winners()
	if settled, err = m.ask(Settle, order); s.Shuffles {
		next = s
	}
	return settled, next, err
}

func (p *Plan) order() Order { return Order{Shape: p.Shape, Phase: p.Phase, After: p.After} }

// finishStage first runs again any of the source's units whose output is lost. It
// returns the stage to settle, which is the source if such a unit has failed.
func (m *master) finishStage(s, source *stage) (*stage, error) {
	if _, err := m.working(); err != nil {
		return nil, err
	}
	for {
		next := s
		if m.reap(s); source != nil && !s.complete() {
			if m.reap(source); source.failed || !source.complete() {
				next = source
			}
		}
		if next.complete() {
			s.cancel()
			if source != nil {
				source.cancel()
			}
			return next, nil
		}
		if source != nil && next == s {
			_, s.order.Sources = source.winners()
		}
		if err := m.wait(m.dispatch(next)); err != nil {
			return nil, err
		}
	}
}

func (m *master) alive(seat int) bool { return m.seat(seat) != nil }

func (s *stage) cancel() {
	for _, c := range s.calls {
		c.cancel()
	}
}

// reap tells the board what has happened, and cancels the calls that it no longer wants.
func (m *master) reap(s *stage) {
	now := workflow.Now(m.ctx)
	for _, c := range s.calls {
		if c.ended && !c.answered {
			if s.lose(c.unit, c.attempt); s.units[c.unit].waiting() {
				m.Account.Reruns += s.tasks(c.unit)
			}
		} else if c.ended {
			won, backup := s.finish(c.unit, c.attempt, c.Failed, now)
			if s.failed = s.failed || won && c.Failed; backup {
				m.Account.BackupWins += s.tasks(c.unit)
			}
			if won && !s.Shuffles {
				m.Faults.gotFurther(now)
			}
		}
	}
	s.calls = slices.DeleteFunc(s.calls, func(c unitCall) bool {
		unwanted := s.units[c.unit].won() || c.unit >= s.wanted
		if unwanted {
			c.cancel()
		}
		return unwanted || c.ended
	})
	m.Account.Reruns += s.forget(m.alive)
}

func (s *seat) isFree() bool { return s.works() && len(s.calls) < s.Slots }

// dispatch fills the free slots, and returns when a backup will be due, if ever.
func (m *master) dispatch(s *stage) (again time.Time) {
	for wanted := range preferences {
		// One unit for each in turn, so that few units still spread.
		for placed := true; placed; {
			placed = false
			for _, at := range m.those((*seat).isFree) {
				if unit := s.pick(at.Seat, wanted, m.alive); unit >= 0 {
					m.place(s, unit, at)
					placed = true
					if wanted == heldHere {
						m.Account.Hits += s.tasks(unit)
					} else if s.Holders[unit] != 0 {
						m.Account.Misses += s.tasks(unit)
					}
				}
			}
		}
	}
	// A task that waits for a link is not slow, and a second would only halve its share.
	if m.NoBackups || m.Sites != nil && s.Phase != Map && s.Phase != Fold {
		return again
	}
	return m.backUp(s)
}

func (m *master) backUp(s *stage) (again time.Time) {
	for _, at := range m.those((*seat).isFree) {
		for len(at.calls) < at.Slots {
			unit, from := s.straggler(at.Seat)
			if unit >= 0 && from.After(workflow.Now(m.ctx)) && (again.IsZero() || from.Before(again)) {
				again = from
			}
			if unit < 0 || from.After(workflow.Now(m.ctx)) {
				break
			}
			m.place(s, unit, at)
			m.Account.Backups += s.tasks(unit)
		}
	}
	return again
}

func (m *master) place(s *stage, unit int, at *seat) {
	order := s.order
	order.Unit, order.First, order.End = unit, s.Bounds[unit], s.Bounds[unit+1]
	order.Members = membersOf(m.those(func(at *seat) bool { return slices.Contains(order.Sources, at.Seat) }))
	c := m.start(at, Unit, order)
	s.calls = append(s.calls, unitCall{c, unit})
	s.units[unit].running = append(s.units[unit].running, try{c.attempt, at.Seat, workflow.Now(m.ctx)})
}
