package replica

import (
	"context"
	"io"
	"sync"
	"sync/atomic"

	"github.com/rondo/rondo/internal/share"
	"github.com/rondo/rondo/runtime"
	"github.com/rondo/rondo/runtime/cluster/internal/master"
	"github.com/rondo/rondo/runtime/cluster/internal/peer"
)

// A team is some workers that share a job's partitions, from leg to leg until one
// comes or goes. A peer may call before this worker has heard of it from the master.
type team struct {
	number int
	// ctx ends all of its streams, with a blame or with [peer.ErrAbandoned].
	ctx    context.Context
	cancel context.CancelCauseFunc

	mu    sync.Mutex
	links map[int]*link

	// formed is closed once there is a share.
	formed   chan struct{}
	share    share.Share[runtime.Outcome]
	faults   []string
	received atomic.Int64
	round    int      // the last that it has run
	attempt  *attempt // the leg at hand
}

// teamOf abandons any earlier team. One that comes too late is abandoned from the start.
func (r *Replica) teamOf(number int) *team {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.team != nil && r.team.number == number {
		return r.team
	}
	t := &team{number: number, links: map[int]*link{}, formed: make(chan struct{})}
	t.ctx, t.cancel = context.WithCancelCause(context.Background())
	earlier := t
	if r.team == nil || r.team.number < number {
		earlier, r.team = r.team, t
	}
	if earlier != nil {
		earlier.cancel(peer.ErrAbandoned)
	}
	return t
}

// seam is how a share reaches the other members.
func (t *team) seam(r *Replica, members []master.Member, self int) share.Team {
	return share.Team{
		Members: len(members), Self: self,
		Connect: func(member int) (io.ReadWriter, error) {
			in, err := r.open(t.ctx, members[member], ticket{Team: t.number, Reader: self}, t.cancel, &t.received)
			return struct {
				io.Reader
				io.Writer
			}{in, t.linkTo(member)}, err
		},
		Fetch: func(ctx context.Context, member int, request []byte) (io.ReadCloser, error) {
			return r.open(ctx, members[member], ticket{Team: t.number, Request: request}, t.cancel, &t.received)
		},
	}
}

func (t *team) serve(ctx context.Context, asked ticket, w io.Writer) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	defer context.AfterFunc(t.ctx, stop)()
	if asked.Request == nil {
		t.linkTo(asked.Reader).carry(ctx, w)
		return peer.ErrAbandoned
	}
	select {
	case <-t.formed:
		if err := t.share.Serve(ctx, asked.Request, w); ctx.Err() == nil {
			return err
		}
	case <-ctx.Done():
	}
	return peer.ErrAbandoned
}

// A link hands what the share writes to the handler of a member's standing stream.
type link struct {
	pieces  chan []byte
	written chan struct{}
	// broken ends with the stream, or with the team.
	broken context.Context
	hangUp context.CancelFunc
}

func (t *team) linkTo(member int) *link {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.links[member] == nil {
		l := &link{pieces: make(chan []byte), written: make(chan struct{}, 1)}
		l.broken, l.hangUp = context.WithCancel(t.ctx)
		t.links[member] = l
	}
	return t.links[member]
}

// Write never fails. The next read from that member does, and can tell whether it has died or given up.
func (l *link) Write(p []byte) (int, error) {
	select {
	case l.pieces <- p:
		select {
		case <-l.written:
		case <-l.broken.Done():
		}
	case <-l.broken.Done():
	}
	return len(p), nil
}

func (l *link) carry(ctx context.Context, w io.Writer) {
	defer l.hangUp()
	for l.broken.Err() == nil {
		select {
		case piece := <-l.pieces:
			if _, err := w.Write(piece); err != nil {
				return
			}
			l.written <- struct{}{}
		case <-ctx.Done():
			return
		}
	}
}
