package replica

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/rondo/rondo/internal/checkpoint"
	"github.com/rondo/rondo/internal/shuffle"
	"github.com/rondo/rondo/runtime"
	"github.com/rondo/rondo/runtime/cluster/internal/master"
)

// offer keeps a map unit's output on this worker, where the reducers fetch it.
func (a *attempt) offer(out runtime.Output) error {
	b := a.shelf().newBundle()
	if err := b.add(a.ctx, out, 0, a.End-a.First); err != nil {
		b.close()
		return err
	}
	s := a.step
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.sent == nil {
		s.sent = map[int]*bundle{}
	} else if old := s.sent[a.Unit]; old != nil {
		s.replaced = append(s.replaced, old)
	}
	s.sent[a.Unit] = b
	return nil
}

func (s *step) sentBy(unit int) ([]shuffle.Run, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if b := s.sent[unit]; b != nil {
		return b.lists[0], nil
	}
	return nil, fmt.Errorf("the map unit %d has not run here", unit)
}

func (r *Replica) serveSent(ctx context.Context, s *step, t ticket, to io.Writer) error {
	w := checkpoint.NewWriter(to)
	for _, unit := range t.Units {
		runs, err := s.sentBy(unit)
		if err == nil {
			err = r.shelf().write(ctx, w, runs, t.Keys)
		}
		if err != nil {
			return err
		}
	}
	return w.Flush()
}

// A reducer is the host of a task whose records lie on many workers.
type reducer struct {
	runtime.Host
	ctx context.Context
	*attempt
}

// Post drops mail that no stage is left to read.
func (reducer) Post(int, []byte) {}

func (r reducer) Receive(keys runtime.Range) (runtime.Cursor, error) {
	copies, byUnit := r.shelf().newBundle(), make([][]shuffle.Run, len(r.Sources))
	var err error
	for i := 0; i < len(r.Members) && err == nil; i++ {
		// Each task starts at another member, so that none has all of them at once.
		err = r.gather(r.Members[(i+r.Attempt)%len(r.Members)], keys, copies, byUnit)
	}
	var cursor runtime.Cursor
	if err == nil {
		cursor, err = r.shelf().merge(r.ctx, slices.Concat(byUnit...), keys)
	}
	if err != nil {
		copies.close()
		return nil, err
	}
	return copies.spool.Under(cursor), nil
}

// gather fills in the units that one member holds.
func (r reducer) gather(from master.Member, keys runtime.Range, copies *bundle, byUnit [][]shuffle.Run) (err error) {
	t := ticket{Step: r.step.number, Keys: keys}
	for unit, seat := range r.Sources {
		if seat == from.Seat {
			t.Units = append(t.Units, unit)
		}
	}
	next := r.step.sentBy
	if from.Seat != r.setup.Seat {
		stream, err := r.fetch(r.ctx, from, t)
		if err != nil {
			return err
		}
		defer stream.Close()
		in := checkpoint.NewReader(stream)
		next = func(int) ([]shuffle.Run, error) { return copies.read(in) }
	}
	for i := 0; i < len(t.Units) && err == nil; i++ {
		byUnit[t.Units[i]], err = next(t.Units[i])
	}
	return err
}
