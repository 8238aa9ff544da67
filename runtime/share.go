package runtime

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/rondo/rondo/internal/checkpoint"
	"github.com/rondo/rondo/internal/seam"
	"github.com/rondo/rondo/internal/share"
)

type (
	hidden     = seam.Hidden[forCluster]
	forCluster struct{}
)

// Share runs some of a job's partitions in this process.
func (forCluster) Share(l Local, job *Job, team share.Team) share.Share[Outcome] {
	return &member{Team: team, local: l, job: job}
}

// A member is a run of a range of partitions, which ends each stage with an exchange.
type member struct {
	share.Team
	local Local
	job   *Job
	run   *run

	bounds []int
	peers  []*peer // in order, without this member
	offers offers
	// faults are the records that a follower has skipped, for the leader to judge.
	faults []string

	rest             func(round int) bool
	due              bool // any partition of the team has a task in a sparse stage
	round            int
	resting, stopped bool
}

func (m *member) leads() bool { return m.Self == 0 }

func (job *Job) bounds(members int, given []int) []int {
	if given != nil {
		return given
	}
	work := make([]int64, len(job.Partitions))
	for p, partition := range job.Partitions {
		work[p] = partition.Work
	}
	return share.Bounds(work, members)
}

// splits returns a member's. Records that a checkpoint may hold must lie with
// the partition of the same number.
func (m *member) splits(of, round int, stage *Stage) (first, end int) {
	if round == 0 && stage.Lists == 0 {
		bounds := share.Bounds(stage.Splits, m.Members)
		return bounds[of], bounds[of+1]
	}
	if first, end = m.bounds[of], m.bounds[of+1]; of == m.Members-1 {
		end = len(stage.Splits)
	}
	return min(first, len(stage.Splits)), min(end, len(stage.Splits))
}

// named is for whatever runs the job's own code.
func (m *member) named(do func() error) error {
	if err := guard(do); err != nil {
		return fmt.Errorf("%s: %w", m.job.name(), err)
	}
	return nil
}

func (m *member) Start(ctx context.Context, from share.Saved) error {
	return m.named(func() (err error) {
		if m.bounds = m.job.bounds(m.Members, m.Bounds); !m.leads() {
			m.local.Skipped = func(fault error) { m.faults = append(m.faults, fault.Error()) }
		}
		if m.run, err = newRun(ctx, m.local, m.job, m.bounds[m.Self], m.bounds[m.Self+1]); err != nil {
			return err
		}
		m.run.team = m
		if err := m.connect(); err != nil {
			return err
		}
		m.stopped, err = m.run.fullRound(ctx, 0, m.job.Setup)
		if m.stopped = m.stopped || len(m.job.Round) == 0; err != nil || from.Members == 0 {
			return err
		}
		return m.restore(ctx, from)
	})
}

func (m *member) restore(ctx context.Context, from share.Saved) error {
	r, earlier := m.run, m.job.bounds(from.Members, from.Bounds)
	holder, file := -1, (*checkpoint.File)(nil)
	err := snapshot{r}.restore(ctx, false, func(part int) (_ *checkpoint.Reader, err error) {
		// Part 0 is the leader's, and the last member has any beyond the partitions.
		next, _ := slices.BinarySearch(earlier[1:from.Members], part)
		if next != holder {
			if file, err = from.Open(next); err != nil {
				return nil, err
			}
			holder, m.round = next, file.Round()
		}
		return file.Part(part), nil
	})
	if err != nil {
		return fmt.Errorf("reading a checkpoint: %w", err)
	}
	if !m.leads() {
		r.meter.counters, r.meter.skipped = nil, 0
	}
	r.meter.endRound(m.round, r.global)
	return m.publish(r.inbox, r.records.sent)
}

func (m *member) Run(ctx context.Context, rest func(round int) bool) (round int, finished bool, err error) {
	m.rest, m.resting = rest, false
	err = m.named(func() (err error) {
		for !m.stopped && !m.resting && err == nil {
			m.round++
			m.stopped, err = m.run.fullRound(ctx, m.round, m.job.Round)
		}
		return err
	})
	return m.round, m.stopped, err
}

func (m *member) Save(ctx context.Context, to io.Writer) error {
	return checkpoint.Write(to, m.round, func(w *checkpoint.Writer) error { return snapshot{m.run}.Save(ctx, w, false) })
}

func (m *member) States() (first int, states [][]byte) {
	return m.run.first, m.run.states[m.run.first:m.run.end]
}

func (m *member) Outcome() Outcome {
	m.offers.withdraw()
	return m.run.outcome(m.round)
}

func (m *member) Close() {
	if m.offers.withdraw(); m.run != nil {
		m.run.close()
		m.run.dropMessages()
	}
}

// judge takes the place of a driver. The leader runs that, and tells the others what came of it.
func (m *member) judge(ctx context.Context, round int, stage *Stage, next []Stage) (stop bool, err error) {
	r := m.run
	if !m.leads() {
		in := m.peers[0].in
		if stop, m.resting = in.Flag(), in.Flag(); stage.Drive != nil {
			in.Fill(r.global)
		}
		return stop, in.Err()
	}
	if stop, err = r.drive(ctx, round, stage, next, m.due); err != nil {
		return false, err
	}
	m.resting = round > 0 && m.rest(round)
	return stop, cmp.Or(m.withPeers(func(p *peer) error {
		p.out.Flag(stop)
		if p.out.Flag(m.resting); stage.Drive != nil {
			p.out.Bytes(r.global)
		}
		return p.out.Flush()
	}), ctx.Err())
}
