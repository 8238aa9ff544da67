package replica

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/runtime"
	"github.com/rondo/rondo/runtime/cluster/internal/gateway"
	"github.com/rondo/rondo/runtime/cluster/internal/master"
	"github.com/rondo/rondo/runtime/cluster/internal/peer"
)

// A ticket asks a peer for a stream.
type ticket struct {
	Step int
	// Units and Keys ask for map output.
	Units []int
	Keys  runtime.Range
	// Team asks for the standing stream to its member Reader, or else for the answer to Request.
	Team, Reader int
	Request      []byte
	// File asks for one of those that the job has in the peer's site.
	File *gateway.Request
	// Packed asks for compression.
	Packed bool
}

// A blame says that a peer could not be read.
type blame struct {
	error
	seat int
}

// open tells fail of any error that is not the reader's own doing.
func (r *Replica) open(ctx context.Context, from master.Member, t ticket, fail context.CancelCauseFunc, count *atomic.Int64) (io.ReadCloser, error) {
	// A first failure is more likely a death than a hitch, and the job should not wait for it.
	var patience time.Duration
	if from.Suspect {
		patience = r.setup.Timeout / 2
	}
	s := &stream{replica: r, ctx: ctx, from: from, fail: fail, count: count}
	var err error
	if s.ReadCloser, err = r.get(ctx, from, t, patience); err != nil {
		return nil, s.failed(err)
	}
	return s, nil
}

type stream struct {
	io.ReadCloser
	replica *Replica
	ctx     context.Context
	from    master.Member
	fail    context.CancelCauseFunc
	count   *atomic.Int64
}

// Read takes even the end for a failure, since every reader knows how much is to come.
func (s *stream) Read(p []byte) (int, error) {
	n, err := s.ReadCloser.Read(p)
	if s.count.Add(int64(n)); err != nil {
		return n, s.failed(err)
	}
	return n, nil
}

func (s *stream) failed(err error) error {
	if !errors.Is(err, peer.ErrAbandoned) {
		err = fmt.Errorf("cannot read from the worker %s: %w", s.from.Name, err)
		if site := s.replica.siteOf(s.from.Seat); site != s.replica.site() {
			err = s.replica.linkError(site, err)
		}
		err = blame{err, s.from.Seat}
	}
	if s.ctx.Err() == nil {
		s.fail(err)
	}
	return err
}

// serve answers a peer.
func (r *Replica) serve(ctx context.Context, text []byte, w io.Writer) error {
	var t ticket
	if err := json.Unmarshal(text, &t); err != nil {
		return errors.New("that is no ticket")
	}
	if t.Packed {
		w = gateway.Pack(w)
	}
	if t.File != nil && r.exports != nil {
		return gateway.Serve(files.With(ctx, r.exports), *t.File, w)
	} else if t.Team != 0 {
		return r.teamOf(t.Team).serve(ctx, t, w)
	}
	s := r.at.Load()
	if s == nil || s.number != t.Step || !s.enter() {
		return peer.ErrAbandoned
	}
	defer s.exit()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	defer context.AfterFunc(s.ctx, stop)()
	return r.serveSent(ctx, s, t, w)
}
