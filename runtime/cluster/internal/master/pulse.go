package master

import (
	"context"
	"errors"
	"time"

	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"
)

// BeatEvery is also how long a cancellation may take to arrive.
const BeatEvery = 500 * time.Millisecond

// A Pulse is the detail of Serve's heartbeat, which the submitter reads.
type Pulse struct {
	Member
	// Refusal says why the worker will not run the job.
	Refusal string `json:",omitempty"`
	Progress
	// These count from the taking of the seat.
	Tasks, Rounds, SentBytes, ReceivedBytes int64
	BusySeconds                             float64
}

// Progress is what the program would show on a terminal.
type Progress struct {
	// Attempt tells whose is the latest.
	Attempt    int
	Step, Note string
	Done       float64
}

// Beat sends an activity's heartbeats until stop is called, and ends its context
// once the workflow has no more use for it. The SDK's own would also end it when the
// server is away for a second, although the work could go on.
func Beat(ctx context.Context, c client.Client, detail func() Pulse) (_ context.Context, stop func()) {
	token := activity.GetInfo(ctx).TaskToken
	ctx, stop = context.WithCancel(ctx)
	go func() {
		defer stop()
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(BeatEvery):
			}
			var details []any
			if detail != nil {
				details = append(details, detail())
			}
			err := c.RecordActivityHeartbeat(ctx, token, details...)
			if _, gone := errors.AsType[*serviceerror.NotFound](err); gone || temporal.IsCanceledError(err) {
				return
			}
		}
	}()
	return ctx, stop
}
