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

// A reducer is the host of a task whose records lie elsewhere.
type reducer struct {
	runtime.Host
	ctx       context.Context
	partition int
	receive   receiver
}

type receiver func(ctx context.Context, partition int, keys runtime.Range) (runtime.Cursor, error)

// Post drops mail that no stage is left to read.
func (reducer) Post(int, []byte) {}

func (r reducer) Receive(keys runtime.Range) (runtime.Cursor, error) {
	return r.receive(r.ctx, r.partition, keys)
}

// receiver takes the output of the phase before, which only a fold has.
func (a *attempt) receiver(before report, folds *output, partitions int) receiver {
	switch a.Phase {
	case master.Reduce:
		return a.fromMaps(0, len(a.Sources))
	case master.Fold:
		g := before.Groups[a.First/partitions]
		return a.fromMaps(g.First, g.End)
	case master.Merge:
		return a.fromFolds(folds, partitions)
	}
	return nil
}

// fromMaps reads the map units from first up to end, on the workers that ran them.
func (a *attempt) fromMaps(first, end int) receiver {
	return func(ctx context.Context, _ int, keys runtime.Range) (runtime.Cursor, error) {
		copies, byUnit := a.shelf().newBundle(), make([][]shuffle.Run, end)
		var err error
		for i := 0; i < len(a.Members) && err == nil; i++ {
			// Each task starts at another member, so that none has all of them at once.
			from, t := a.Members[(i+a.Unit)%len(a.Members)], ticket{Step: a.step.number, Keys: keys}
			for unit := first; unit < end; unit++ {
				if a.Sources[unit] == from.Seat {
					t.Units = append(t.Units, unit)
				}
			}
			err = a.gather(ctx, from, t, copies, byUnit)
		}
		var cursor runtime.Cursor
		if err == nil {
			cursor, err = a.shelf().merge(ctx, slices.Concat(byUnit...), keys)
		}
		if err != nil {
			copies.close()
			return nil, err
		}
		return copies.spool.Under(cursor), nil
	}
}

// gather fills in the units that one member holds.
func (a *attempt) gather(ctx context.Context, from master.Member, t ticket, copies *bundle, byUnit [][]shuffle.Run) (err error) {
	next := a.step.sentBy
	if from.Seat != a.setup.Seat && len(t.Units) > 0 {
		stream, err := a.fetch(ctx, from, t)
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

// fromFolds reads what each group has left in its site's store. It fetches all of the unit's at once.
func (a *attempt) fromFolds(folds *output, partitions int) receiver {
	return func(ctx context.Context, partition int, keys runtime.Range) (runtime.Cursor, error) {
		var runs []shuffle.Run
		for start := 0; start < len(folds.tasks); start += partitions {
			if _, err := folds.runsOf(ctx, start+a.First, start+a.End); err != nil {
				return nil, err
			}
			runs = append(runs, folds.lists[start+partition].runs...)
		}
		return a.shelf().merge(ctx, runs, keys)
	}
}
