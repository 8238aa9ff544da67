package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/rondo/rondo/internal/layout"
	"github.com/rondo/rondo/runtime/cluster/internal/blobs"
	"github.com/rondo/rondo/runtime/cluster/internal/jobdir"
	"github.com/rondo/rondo/runtime/cluster/internal/master"
)

// ErrCancelled is the error of a job that was.
var ErrCancelled = errors.New("the job was cancelled")

// endingOf waits for a workflow to close. Without an ending, failure says why it did.
func endingOf(ctx context.Context, run client.WorkflowRun, options client.WorkflowRunGetOptions) (ending *master.Ending, failure, err error) {
	err = run.GetWithOptions(ctx, &ending, options)
	if _, closed := errors.AsType[*temporal.WorkflowExecutionError](err); !closed && !workflow.IsContinueAsNewError(err) {
		return ending, nil, err
	}
	switch own, failed := errors.AsType[*temporal.ApplicationError](err); {
	case failed && own.HasDetails():
		err = own.Details(&ending)
		return ending, nil, err
	case failed:
		return nil, errors.New(own.Message()), nil
	case temporal.IsTerminatedError(err), temporal.IsCanceledError(err):
		return nil, ErrCancelled, nil
	}
	return nil, err, nil
}

// Wait follows a job to its end, however long the server is away, and gives show, unless nil,
// its status as it goes and then an empty one. It writes the program's outputs as the
// program would have here, removes the job's data from the store, and returns the exit code.
func (c *Client) Wait(ctx context.Context, id string, show func(Status)) (code int, _ error) {
	if show == nil {
		show = func(Status) {}
	}
	status, err := c.Status(ctx, id)
	if err != nil {
		return 0, err
	}
	dir, err := c.dirOf(ctx, status)
	if err != nil {
		return 0, err
	}
	defer dir.Close()

	var ending *master.Ending
	var failure error
	following, stop := context.WithCancel(ctx)
	go func() {
		defer stop()
		for {
			ending, failure, err = endingOf(ctx, c.server.GetWorkflow(ctx, id, ""), client.WorkflowRunGetOptions{})
			if _, absent := errors.AsType[*serviceerror.NotFound](err); err == nil || absent || !pause(ctx, master.BeatEvery) {
				return
			}
		}
	}()
	deserted := c.follow(following, id, show)
	if show(Status{}); ctx.Err() != nil {
		return 0, ctx.Err()
	} else if deserted != nil && errors.Is(failure, ErrCancelled) {
		failure = deserted
	}
	if err != nil {
		return 0, fmt.Errorf("the server no longer knows the job; to outlast a restart it needs a database: %w", errors.Join(err, dir.Sweep(ctx, nil)))
	}
	if ending != nil {
		if err := deliver(ctx, dir, status, ending); err != nil {
			return 0, err
		}
		code = ending.Code
	}
	return code, cmp.Or(failure, dir.Sweep(ctx, nil))
}

// follow ends a job whose sites are all without workers, since none is there to run the master that would.
func (c *Client) follow(ctx context.Context, id string, show func(Status)) (deserted error) {
	for attended := time.Now(); pause(ctx, master.BeatEvery); {
		asking, cancel := context.WithTimeout(ctx, 5*time.Second)
		status, err := c.Status(asking, id)
		if cancel(); err != nil {
			status = Status{ID: id, Notices: []string{fmt.Sprintf("waiting for Temporal at %s, which does not answer", c.server.address)}}
		}
		if ctx.Err() == nil {
			show(status)
		}
		if status.Sites == nil || status.State != "waiting" || len(status.Workers) > 0 {
			attended = time.Now()
		} else if time.Since(attended) > layout.Patience {
			deserted = errors.New(master.NoWorker(status.Sites...))
			_ = c.server.TerminateWorkflow(ctx, id, "", deserted.Error()) // it is tried again
		}
	}
	return deserted
}

func (c *Client) dirOf(ctx context.Context, s Status) (jobdir.Dir, error) {
	store, err := blobs.Open(ctx, cmp.Or(c.store, s.Store), blobs.Options{})
	return jobdir.Dir{Store: store, ID: s.ID}, err
}

// Cancel ends a job, if it still runs, and removes its data from the store, with any result that no one has fetched.
func (c *Client) Cancel(ctx context.Context, id string) error {
	status, err := c.Status(ctx, id)
	if err != nil {
		return err
	}
	err = c.server.TerminateWorkflow(ctx, id, "", "cancelled by "+submitter())
	if _, closed := errors.AsType[*serviceerror.NotFound](err); err != nil && !closed {
		return c.server.explain(err)
	}
	dir, err := c.dirOf(ctx, status)
	if err != nil {
		return err
	}
	defer dir.Close()
	return dir.Sweep(ctx, nil)
}
