package master

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"
)

// A seat is a Serve activity: on offer until a worker takes it, and then that
// worker's sign of life. So Temporal's heartbeats are all the membership there is.
type seat struct {
	Member
	cancel workflow.CancelFunc
	calls  []*call
	gone   bool
}

func (s *seat) taken() bool { return s.Name != "" }
func (s *seat) works() bool { return s.Address != "" && !s.Leaving }

func (s *seat) computes() bool { return s.works() && s.Slots > 0 }

const (
	seatsOnOffer = 8
	forever      = 10 * 365 * 24 * time.Hour
)

func (m *master) offerSeats() {
	names := m.Sites
	if names == nil {
		names = []string{""}
	}
	for site, name := range names {
		seats := m.those(func(s *seat) bool { return m.siteOf(s) == site })
		taken := len(slices.DeleteFunc(slices.Clone(seats), func(s *seat) bool { return !s.taken() }))
		for n := len(seats); n < taken+seatsOnOffer && (m.MaxWorkers == 0 || n < m.MaxWorkers); n++ {
			m.offerSeat(site, name)
		}
	}
}

func (m *master) offerSeat(site int, name string) {
	ctx, cancel := workflow.WithCancel(workflow.WithActivityOptions(m.ctx, workflow.ActivityOptions{
		TaskQueue: SeatsQueue(workflow.GetInfo(m.ctx).TaskQueueName, name), StartToCloseTimeout: forever, HeartbeatTimeout: m.Timeout,
		RetryPolicy: &temporal.RetryPolicy{MaximumAttempts: 1}, WaitForCancellation: true,
	}))
	s := &seat{Member: Member{Seat: m.number(site)}, cancel: cancel}
	m.seats = append(m.seats, s)
	served := workflow.ExecuteActivity(ctx, Serve, s.Seat)
	workflow.Go(m.ctx, func(ctx workflow.Context) { m.vacated(s, served.Get(ctx, nil)) })
}

func (m *master) vacated(s *seat, err error) {
	crash, crashed := errors.AsType[*temporal.ApplicationError](err)
	switch crashed = crashed && crash.Type() == Crash; {
	case crashed && s.gone && m.culprit == s:
		m.cause = repeatedly + crash.Message() // which says more than its peers could
	case crashed:
		m.evict(s, crash.Message())
	case err != nil && s.taken():
		m.evict(s, m.silence(s))
	default:
		m.dismiss(s)
	}
}

func (m *master) silence(s *seat) string {
	return fmt.Sprintf("the worker %s was silent for %v", s.Name, m.Timeout)
}

func (m *master) listen(ctx workflow.Context) {
	for news := workflow.GetSignalChannel(ctx, News); ; m.changes++ {
		var member Member
		news.Receive(ctx, &member)
		if s := m.seat(member.Seat); s != nil {
			s.Member, s.Suspect = member, m.Faults.Strikes[member.Name].Count > 0
			m.Faults.Peak = max(m.Faults.Peak, len(m.those((*seat).taken)))
			m.letLeave(s)
			m.offerSeats()
		}
	}
}

func (m *master) seat(number int) *seat {
	if at := slices.IndexFunc(m.seats, func(s *seat) bool { return s.Seat == number }); at >= 0 {
		return m.seats[at]
	}
	return nil
}

// those returns some seats, the oldest first.
func (m *master) those(wanted func(*seat) bool) []*seat {
	return slices.DeleteFunc(slices.Clone(m.seats), func(s *seat) bool { return !wanted(s) })
}

func membersOf(seats []*seat) (members []Member) {
	for _, s := range seats {
		members = append(members, s.Member)
	}
	return members
}

func (m *master) letLeave(s *seat) {
	if s.Leaving && len(s.calls) == 0 {
		m.dismiss(s)
	}
}

const repeatedly = "the job was given up after repeated failures; the last:\n"

func (m *master) giveUp(cause string) { m.cause = cmp.Or(m.cause, cause) }

// evict dismisses a worker that has failed. If it is alive, it takes another seat.
func (m *master) evict(s *seat, cause string) {
	if s == nil || s.gone {
		return
	}
	if m.Account.Lost++; m.Faults.strike(s.Name, workflow.Now(m.ctx)) && m.cause == "" {
		m.culprit, m.cause = s, repeatedly+cause
	}
	m.dismiss(s)
}

func (m *master) dismiss(s *seat) {
	if s.gone {
		return
	}
	s.gone, m.seats = true, slices.DeleteFunc(m.seats, func(other *seat) bool { return other == s })
	s.cancel()
	for _, c := range s.calls {
		c.cancel()
		c.ended = true
	}
	m.changes++
	m.offerSeats()
}
