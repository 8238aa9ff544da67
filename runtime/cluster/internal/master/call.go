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
	order.Attempt, order.Job, order.Previous = m.number(m.siteOf(s)), m.Job, m.Previous
	c := &call{seat: s, attempt: order.Attempt, cancel: cancel}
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
	m.Account.Across.AddMoved(m.Sites, m.siteOf(s), reply.Moved)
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
		m.Account.Across.addChoice(reply.Choice)
	}
	m.changes++
	m.letLeave(s)
}

// wait returns once anything has changed, or at a time unless that is zero.
func (m *master) wait(until time.Time) error {
	seen, until := m.changes, earlier(until, m.watchSites())
	changed := func() bool { return m.changes != seen || m.cause != "" }
	var err error
	if until.IsZero() {
		err = workflow.Await(m.ctx, changed)
	} else {
		_, err = workflow.AwaitWithTimeout(m.ctx, max(until.Sub(workflow.Now(m.ctx)), time.Millisecond), changed)
	}
	switch events := workflow.GetInfo(m.ctx).GetCurrentHistoryLength(); {
	case err != nil:
		return err
	case m.cause != "":
		return errGaveUp
	case events > mostEvents:
		return errLongHistory
	}
	return nil
}

// working waits for a worker in each site, and for all who have taken a seat to be ready.
func (m *master) working() ([]*seat, error) {
	for {
		starting := m.those(func(s *seat) bool { return s.taken() && s.Address == "" && !s.Suspect })
		if seats := m.those((*seat).works); len(seats) > 0 && len(starting) == 0 && m.watchSites().IsZero() && m.cause == "" {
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
		order.Members = membersOf(seats)
		s := slices.MinFunc(seats, func(a, b *seat) int { return m.unfitness(a, activity) - m.unfitness(b, activity) })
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

// unfitness keeps the program in the output's site. A worker that is still busy has lost a race to a backup, and so is slow.
func (m *master) unfitness(s *seat, activity string) int {
	const abroad, unable = 1 << 20, 1 << 21
	n := len(s.calls)
	if m.siteOf(s) != m.Output {
		n += abroad
	}
	if !s.computes() && activity != Publish {
		n += unable
	}
	return n
}
