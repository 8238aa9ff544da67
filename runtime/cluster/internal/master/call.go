package master

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"
)

// A call is one attempt. Temporal does not retry it, since the next belongs on another worker.
type call struct {
	seat    *seat
	attempt int
	cancel  workflow.CancelFunc

	ended bool
	// answered says that Reply is the work's, and no tale of a lost worker.
	answered bool
	Reply
}

func (m *master) start(s *seat, activity string, order Order) *call {
	ctx, cancel := workflow.WithCancel(workflow.WithActivityOptions(m.ctx, workflow.ActivityOptions{
		TaskQueue:              SeatQueue(workflow.GetInfo(m.ctx).WorkflowExecution.ID, s.Seat),
		ScheduleToStartTimeout: m.Timeout, StartToCloseTimeout: forever, HeartbeatTimeout: m.Timeout,
		RetryPolicy: &temporal.RetryPolicy{MaximumAttempts: 1}, WaitForCancellation: true,
	}))
	m.Serial++
	order.Attempt, order.Job, order.Previous = m.Serial, m.Job, m.Previous
	c := &call{seat: s, attempt: m.Serial, cancel: cancel}
	s.calls = append(s.calls, c)
	future := workflow.ExecuteActivity(ctx, activity, order)
	workflow.Go(m.ctx, func(waiting workflow.Context) {
		var reply Reply
		if err := future.Get(waiting, &reply); !c.ended {
			m.end(c, reply, err, ctx.Err() != nil)
		}
	})
	return c
}

func (m *master) end(c *call, reply Reply, err error, cancelled bool) {
	s := c.seat
	c.ended, c.Reply, s.calls = true, reply, slices.DeleteFunc(s.calls, func(other *call) bool { return other == c })
	switch failure, failed := errors.AsType[*temporal.ApplicationError](err); {
	case cancelled:
	case failed:
		m.evict(s, fmt.Sprintf("the worker %s failed: %s", s.Name, failure.Message()))
	case temporal.IsTimeoutError(err):
		m.evict(s, m.silence(s))
	case err != nil:
		m.evict(s, fmt.Sprintf("the worker %s failed: %v", s.Name, err))
	case reply.Blame != 0:
		m.evict(m.seat(reply.Blame), reply.Cause)
	case !reply.Abandoned:
		c.answered = true
		m.Account.add(s.Name, reply.Usage)
	}
	m.changes++
	m.letLeave(s)
}

// wait returns once anything has changed, or at a time unless that is zero.
func (m *master) wait(until time.Time) error {
	seen := m.changes
	changed := func() bool { return m.changes != seen || m.culprit != nil }
	var err error
	if until.IsZero() {
		err = workflow.Await(m.ctx, changed)
	} else {
		_, err = workflow.AwaitWithTimeout(m.ctx, max(until.Sub(workflow.Now(m.ctx)), time.Millisecond), changed)
	}
	switch events := workflow.GetInfo(m.ctx).GetCurrentHistoryLength(); {
	case err != nil:
		return err
	case m.culprit != nil:
		return errGaveUp
	case events > mostEvents:
		return errLongHistory
	}
	return nil
}

// working waits for a worker, and for all who have taken a seat to be ready.
func (m *master) working() ([]*seat, error) {
	for {
		starting := m.those(func(s *seat) bool { return s.taken() && s.Address == "" && !s.Suspect })
		if seats := m.those((*seat).works); len(seats) > 0 && len(starting) == 0 {
			return seats, nil
		}
		if err := m.wait(time.Time{}); err != nil {
			return nil, err
		}
	}
}

// ask gives an order to one worker after another, until one has carried it out.
func (m *master) ask(activity string, order Order) (*call, error) {
	for {
		seats, err := m.working()
		if err != nil {
			return nil, err
		}
		// One that is still busy has lost a race to a backup, and so is slow.
		s := slices.MinFunc(seats, func(a, b *seat) int { return len(a.calls) - len(b.calls) })
		order.Members = membersOf(seats)
		c := m.start(s, activity, order)
		for !c.ended {
			if err := m.wait(time.Time{}); err != nil {
				return nil, err
			}
		}
		if c.answered {
			return c, nil
		}
	}
}
