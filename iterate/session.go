package iterate

import (
	"context"
	"errors"
	"fmt"

	"github.com/rondo/rondo/runtime"
)

// A session is one task's calls to a key/value job's own code. Where bad records
// may be skipped, all that a call does is held back until it has succeeded.
type session struct {
	ctx  context.Context
	task *runtime.Task
	// err ends the task, and is never the fault of a record that could be skipped.
	err error
	counters
	calls int

	// deliver takes what the job's code emits.
	deliver func(key, value []byte) error

	holding  bool
	held     []byte // see appendPair
	ends     []int  // of the pairs in held
	heldAdds []add
	released bool   // the current call has emitted too much to hold
	tally    []byte // what a failed call must leave as it was
	oldTally []byte
}

type add struct {
	name string
	n    int64
}

func newSession(ctx context.Context, task *runtime.Task) *session {
	return &session{ctx: ctx, task: task, holding: task.SkipsBad}
}

// Count adds to a counter of the job's own. Counters are summed over all tasks
// and rounds, and a call that fails counts nothing.
func (s *session) Count(name string, n int64) {
	if s.holding {
		s.heldAdds = append(s.heldAdds, add{name, n})
		s.releaseIfLarge()
	} else {
		s.add(name, n)
	}
}

func (s *session) add(name string, n int64) {
	if count, err := s.find(name); err != nil {
		s.fail(err)
	} else {
		*count += n
	}
}

func (s *session) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

func (s *session) report() { s.moveTo(s.task.Count) }

func (s *session) emit(key, value []byte) {
	switch {
	case s.err != nil:
	case s.holding:
		s.held = appendPair(s.held, key, value)
		s.ends = append(s.ends, len(s.held))
		s.releaseIfLarge()
	default:
		s.fail(s.deliver(key, value))
	}
}

func (s *session) releaseIfLarge() {
	const endBytes, addBytes, mostBytes = 8, 24, 1 << 20
	if len(s.held)+endBytes*len(s.ends)+addBytes*len(s.heldAdds) > mostBytes {
		s.released = true
		s.release()
	}
}

func (s *session) release() {
	start := 0
	for _, end := range s.ends {
		if s.err == nil {
			s.fail(s.deliver(cutPair(s.held[start:end])))
		}
		start = end
	}
	for _, a := range s.heldAdds {
		s.add(a.name, a.n)
	}
	s.forget()
}

func (s *session) forget() { s.held, s.ends, s.heldAdds = s.held[:0], s.ends[:0], s.heldAdds[:0] }

// attempt calls the job's code for one record or key, which where names. If
// that is skipped, ok is false and there is no error.
func (s *session) attempt(call func() error, where func() string) (ok bool, err error) {
	const reportEvery = 1 << 12
	if s.calls++; s.calls%reportEvery == 0 {
		s.report()
	}
	if s.fail(s.ctx.Err()); s.err != nil {
		return false, s.err
	}
	var fault error
	if s.holding {
		fault = s.tryTwice(call)
	} else {
		fault = protect(call)
	}
	switch {
	case errors.Is(s.err, runtime.ErrTooLarge):
		s.err = fmt.Errorf("%s: %w", where(), s.err)
	case s.err != nil:
	case fault == nil:
		return true, nil
	case s.ctx.Err() != nil:
		s.err = s.ctx.Err()
	case s.released:
		s.err = withStack(fmt.Errorf("%s: %w\nit cannot be skipped, since some of what it emitted has been passed on", where(), fault))
	default:
		return false, s.skip(fault, where)
	}
	return false, s.err
}

func (s *session) tryTwice(call func() error) (fault error) {
	s.released, s.oldTally = false, append(s.oldTally[:0], s.tally...)
	for range 2 {
		if fault = protect(call); fault == nil {
			s.released = true // Combine runs in here, and may fail too
			return protect(func() error { s.release(); return nil })
		}
		s.forget()
		if copy(s.tally, s.oldTally); s.released || s.err != nil {
			break
		}
	}
	return fault
}

func (s *session) skip(fault error, where func() string) error {
	if s.err == nil {
		s.err = withStack(s.task.Skip(fmt.Errorf("%s: %w", where(), fault)))
	}
	return s.err
}
