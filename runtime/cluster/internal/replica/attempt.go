package replica

import (
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rondo/rondo/runtime"
	"github.com/rondo/rondo/runtime/cluster/internal/master"
	"github.com/rondo/rondo/runtime/cluster/internal/peer"
)

// An Activity carries out one kind of order.
type Activity func(context.Context, master.Order) (master.Reply, error)

// A Host is the side of a replica that its worker sees.
type Host struct {
	Activities map[string]Activity
	Pulse      func() master.Pulse
}

// Start takes over the process's standard streams, for the program. That runs once the first order comes.
func Start(setup Setup, listen func(peer.Handler) (*peer.Node, error)) (_ Host, err error) {
	r := &Replica{Request: setup.Request, setup: setup, halts: make(chan *step)}
	r.shelf = sync.OnceValue(func() *shelf { return newShelf(setup) })
	if err := r.outputs.capture(setup.Scratch); err != nil {
		return Host{}, err
	}
	if r.Request.Layout != nil {
		r.linkSites()
		r.placed.Home = r.Request.Layout.Output
	}
	if r.files, err = r.mountInputs(); err != nil {
		setup.GiveUp(err)
		return Host{}, err
	}
	if r.node, err = listen(r.serve); err != nil {
		return Host{}, err
	}
	return Host{Pulse: r.pulse, Activities: map[string]Activity{
		master.Advance: r.activity((*attempt).advance),
		master.Unit:    r.activity((*attempt).unit),
		master.Leg:     r.activity((*attempt).leg),
		master.Settle:  r.activity((*attempt).settle),
		master.Rest:    r.rest,
		master.Publish: r.publish,
	}}, nil
}

func (r *Replica) pulse() master.Pulse {
	r.mu.Lock()
	defer r.mu.Unlock()
	return master.Pulse{
		Member: master.Member{Address: r.node.Address(), Slots: r.setup.Slots}, Progress: r.progress,
		Tasks: r.totals.tasks.Load(), BusySeconds: r.totals.seconds(), Rounds: r.rounds.Load(),
		SentBytes: r.node.Sent(), ReceivedBytes: r.node.Received(),
	}
}

// An attempt is one order at its step.
type attempt struct {
	*Replica
	master.Order
	step *step
	// ctx ends with a blame, with [peer.ErrAbandoned], or as the program's own does.
	ctx    context.Context
	cancel context.CancelCauseFunc
	meter
	received atomic.Int64
}

func (r *Replica) activity(work func(*attempt) (master.Reply, error)) Activity {
	return func(ctx context.Context, order master.Order) (reply master.Reply, _ error) {
		defer func() { reply.Moved = r.moved(true) }()
		r.mu.Lock()
		if r.progress.Attempt = max(r.progress.Attempt, order.Attempt); order.Account != nil {
			r.account = *order.Account
		}
		r.mu.Unlock()
		s, err := r.reach(ctx, order)
		if errors.Is(err, peer.ErrAbandoned) {
			return master.Reply{Abandoned: true}, nil
		} else if err != nil {
			return master.Reply{}, err
		}
		defer s.exit()

		a := &attempt{Replica: r, Order: order, step: s}
		a.ctx, a.cancel = context.WithCancelCause(s.ctx)
		defer a.cancel(nil)
		defer context.AfterFunc(ctx, func() { a.cancel(peer.ErrAbandoned) })()
		reply, err = work(a)
		cause := context.Cause(a.ctx)
		if b, blames := errors.AsType[blame](cause); blames {
			return master.Reply{Blame: b.seat, Cause: b.Error()}, nil
		} else if errors.Is(cause, peer.ErrAbandoned) {
			return master.Reply{Abandoned: true}, nil
		}
		reply.Usage.Tasks, reply.Usage.Seconds, reply.Usage.ReceivedBytes = a.tasks.Load(), a.seconds(), a.received.Load()
		return reply, err
	}
}

// file writes the attempt's report, unless it has been called off.
func (a *attempt) file(what report) (master.Reply, error) {
	cause := context.Cause(a.ctx)
	if errors.As(cause, new(blame)) || errors.Is(cause, peer.ErrAbandoned) {
		return master.Reply{}, cause
	}
	return master.Reply{Failed: what.Failure != nil}, a.setup.Dir.PutValue(context.WithoutCancel(a.ctx), a.key(a.Attempt, reportFile), what)
}

// A meter counts tasks and their time.
type meter struct{ tasks, nanoseconds atomic.Int64 }

func (m *meter) seconds() float64 { return time.Duration(m.nanoseconds.Load()).Seconds() }

func (a *attempt) countTask(began time.Time) {
	took := int64(time.Since(began))
	for _, m := range [...]*meter{&a.meter, &a.totals} {
		m.tasks.Add(1)
		m.nanoseconds.Add(took)
	}
}

// settings returns the program's, with the faults that are skipped going to a list.
func (s *step) settings(faults *[]string) runtime.Local {
	local := s.local
	local.Skipped = func(fault error) { *faults = append(*faults, fault.Error()) }
	return local
}

// fetch opens a stream from a member. A failure in it ends the attempt.
func (a *attempt) fetch(ctx context.Context, from master.Member, t ticket) (io.ReadCloser, error) {
	return a.open(ctx, from, t, a.cancel, &a.received)
}
