package runtime

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
)

// Local runs jobs on threads of this process. The zero value uses all cores.
// None of its settings changes a result.
type Local struct {
	hidden //lint:ignore U1000 seam.Of reaches it.

	// Threads is the most tasks that run at once. With 1, they run in order, on
	// the caller's goroutine.
	Threads int

	// Memory, unless 0, is the most bytes that a job holds for its records: to
	// read, combine, sort and merge them. Fewer threads run if it is short. A
	// record may have a ninth of it. The [Output] of a loop, or of a job that only
	// sorts, holds up to an eighth until it is closed.
	//
	// For a job with a Collect, it also covers the state, the messages, the mail and
	// the [Pages]. If the first two do not fit, the job fails with a [MemoryError].
	Memory int64
	// Temp takes the records and the mail that do not fit. Nil is the system's [Folder].
	Temp Storage

	// SkipBad is how many bad records a job may skip.
	SkipBad int64
	// Skipped is told of each, one call at a time, in the order that the threads
	// meet them. If it is nil, log/slog is.
	Skipped func(fault error)

	// Checkpoints, unless nil, saves each job that has rounds, and resumes it. If
	// ctx ends, the round in progress is finished and saved first.
	Checkpoints *Checkpoints

	// Observe, unless nil, is given events, one call at a time. Those at the end
	// of a round come on the caller's goroutine.
	Observe func(Event)
}

// ErrPanic is wrapped by the error of a job whose own code has panicked.
var ErrPanic = errors.New("panic")

// Execute implements [Executor].
func (l Local) Execute(ctx context.Context, job *Job) (outcome Outcome, err error) {
	err = guard(func() error {
		r, err := newRun(ctx, l, job, 0, len(job.Partitions))
		if err != nil {
			return err
		}
		defer r.close()
		outcome, err = r.toEnd(ctx)
		return err
	})
	if err != nil {
		return Outcome{}, fmt.Errorf("%s: %w", job.name(), err)
	}
	return outcome, nil
}

// guard turns a panic into an error.
func guard(do func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v\n%s", ErrPanic, cause, debug.Stack())
		}
	}()
	return do()
}
