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

// runStages runs a key/value job: its map, and any reduce.
func (m *master) runStages(plan *Plan) (settled *call, err error) {
	current := &stage{board: newBoard(plan), order: Order{Shape: plan.Shape}}
	for source := (*stage)(nil); ; {
		if current, err = m.finishStage(current, source); err != nil {
			return nil, err
		}
		order := current.order
		order.Winners, _ = current.winners()
		if settled, err = m.ask(Settle, order); err != nil || settled.Plan == nil {
			return settled, err
		}
		source, current = current, &stage{board: newBoard(settled.Plan), order: Order{Shape: plan.Shape, Stage: 1, After: settled.attempt}}
	}
}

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

// dispatch fills the free slots, and returns when a backup will be due, if ever.
func (m *master) dispatch(s *stage) (again time.Time) {
	free := func() []*seat {
		return m.those(func(at *seat) bool { return at.works() && len(at.calls) < at.Slots })
	}
	for wanted := range preferences {
		// One unit for each in turn, so that few units still spread.
		for placed := true; placed; {
			placed = false
			for _, at := range free() {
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
	if m.NoBackups {
		return again
	}
	for _, at := range free() {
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
