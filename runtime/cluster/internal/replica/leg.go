package replica

import (
	"cmp"
	"context"
	"io"
	"slices"
	"time"

	"github.com/rondo/rondo/internal/checkpoint"
	"github.com/rondo/rondo/internal/seam"
	"github.com/rondo/rondo/internal/share"
	"github.com/rondo/rondo/runtime"
	"github.com/rondo/rondo/runtime/cluster/internal/jobdir"
	"github.com/rondo/rondo/runtime/cluster/internal/master"
	"github.com/rondo/rondo/runtime/cluster/internal/peer"
)

// leg runs this member's partitions from one checkpoint to the next, or to the job's end.
func (a *attempt) leg() (master.Reply, error) {
	if a.links != nil {
		if _, err := a.phaseBefore(); err != nil {
			return master.Reply{}, err
		}
	}
	if a.step.make != nil {
		return a.makeOnce()
	}
	s, t := a.step, a.teamOf(a.Team)
	s.leg.Lock()
	defer s.leg.Unlock()
	// The leg and its team stand or fall together.
	defer context.AfterFunc(a.ctx, func() { t.cancel(peer.ErrAbandoned) })()
	follow := func() { a.cancel(context.Cause(t.ctx)) }
	unfollow := context.AfterFunc(t.ctx, follow)

	received, usage := t.received.Load(), master.Usage{Resident: s.resident == t}
	done, finished, err := a.runShare(t, &usage)
	a.received.Add(t.received.Load() - received)
	if unfollow(); err != nil && t.ctx.Err() != nil {
		follow()
	}
	done.Faults, done.Failure = t.faults, failureOf(err)
	reply, filing := a.file(done)
	if err != nil || filing != nil {
		t.cancel(peer.ErrAbandoned)
	}
	if finished || t.ctx.Err() != nil {
		s.evict()
	}
	reply.Finished, reply.Usage = finished, usage
	return reply, filing
}

func (s *step) evict() {
	if s.resident != nil {
		s.resident.share.Close()
		s.resident = nil
	}
}

func (a *attempt) runShare(t *team, usage *master.Usage) (done report, finished bool, err error) {
	self := slices.IndexFunc(a.Members, func(m master.Member) bool { return m.Seat == a.setup.Seat })
	if self == 0 || a.siteOf(a.Members[self-1].Seat) != a.site() {
		go a.removeStale()
	}
	t.attempt = a
	if err = t.ctx.Err(); err == nil && !usage.Resident {
		err = a.join(t, self)
	}
	if err != nil {
		return done, false, err
	}

	began, received := time.Now(), t.received.Load()
	every := cmp.Or(a.step.every, checkpoint.Interval{Time: time.Minute})
	round, finished, err := t.share.Run(a.ctx, func(round int) bool {
		return a.restFor.Load() == int64(a.Attempt) || every.Rounds > 0 && round%every.Rounds == 0 || every.Time > 0 && time.Since(began) >= every.Time
	})
	if err != nil {
		return done, false, err
	}
	first, states := t.share.States()
	usage.Rounds, usage.RoundSeconds, usage.RoundBytes = round-t.round, time.Since(began).Seconds(), t.received.Load()-received
	usage.Partitions, t.round = len(states), round
	a.rounds.Add(int64(usage.Rounds))
	if !finished {
		return done, false, a.setup.Dir.Put(a.ctx, a.key(a.Attempt, checkpointFile), func(w io.Writer) error { return t.share.Save(a.ctx, w) })
	}

	outcome := t.share.Outcome()
	defer outcome.Output.Close()
	done = report{Rounds: outcome.Rounds, Global: outcome.Global, Counters: outcome.Counters}
	if done.Tasks, err = a.keep(outcome.Output); err == nil && a.step.job.Collect != nil {
		done.States = []span{{a.Attempt, first, first + len(states)}}
		err = a.putStates(states)
	}
	return done, true, err
}

// join takes this member's partitions, as the checkpoint has them.
func (a *attempt) join(t *team, self int) error {
	s := a.step
	s.evict()
	local := s.settings(&t.faults)
	if self > 0 { // only the leader has the counters
		local.Observe = nil
		a.Show("", 0, "")
	}
	members, seats := t.seam(a.Replica, a.Members, self), []int(nil)
	for _, member := range a.Members {
		seats = append(seats, member.Seat)
	}
	members.Bounds = a.boundsFor(seats)
	t.share, s.resident = seam.Of(local).Share(local, t.metered(s.job), members), t
	close(t.formed)

	var open []io.Closer
	defer func() {
		for _, file := range open {
			file.Close()
		}
	}()
	err := t.share.Start(a.ctx, share.Saved{Members: len(a.Saved), Bounds: a.boundsFor(a.Saved), Open: func(member int) (*checkpoint.File, error) {
		file, err := a.openParts(a.ctx, a.Saved[member], checkpointFile)
		if err == nil {
			open, t.round = append(open, file), file.Round()
		}
		return file.File, err
	}})
	if err != nil || self > 0 || a.Saved == nil {
		return err
	}
	saved, err := a.getReport(a.ctx, a.Saved[0])
	t.faults = saved.Faults
	return err
}

// metered returns a job whose tasks are counted for the leg at hand.
func (t *team) metered(job *runtime.Job) *runtime.Job {
	twin := *job
	if job.Load != nil {
		twin.Load = func(ctx context.Context, first, end int) error {
			defer func() { twin.ScratchBytes = job.ScratchBytes }()
			return job.Load(ctx, first, end)
		}
	}
	twin.Setup, twin.Round = slices.Clone(job.Setup), slices.Clone(job.Round)
	for _, stages := range [][]runtime.Stage{twin.Setup, twin.Round} {
		for i, stage := range stages {
			if stage.Run != nil {
				stages[i].Run = func(ctx context.Context, task *runtime.Task) error {
					defer t.attempt.countTask(time.Now())
					return stage.Run(ctx, task)
				}
			}
		}
	}
	return &twin
}

func (r *Replica) rest(_ context.Context, order master.Order) (master.Reply, error) {
	r.restFor.Store(int64(order.Leader))
	return master.Reply{}, nil
}

func (a *attempt) removeStale() {
	for _, stale := range a.Stale {
		if a.siteOf(stale) == a.site() {
			_ = a.setup.Dir.RemoveAll(a.step.ctx, a.setup.Dir.Key(jobdir.Attempt(stale))) // what is left goes at the job's end
		}
	}
}
