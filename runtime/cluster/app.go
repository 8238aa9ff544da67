package cluster

import (
	"context"

	"github.com/rondo/rondo/internal/hosted"
	"github.com/rondo/rondo/internal/seam"
)

// forApp has what works only in a program on app.Main, since a worker runs its own program for each job.
type (
	hidden = seam.Hidden[forApp]
	forApp struct{}
)

// NewWorker returns one whose fields are still to be set.
func (forApp) NewWorker() *station { return new(station) }

// Submit starts a job, and returns its id.
func (forApp) Submit(ctx context.Context, c *Client, job hosted.Job, uploaded func(bytes int64)) (id string, err error) {
	return c.submit(ctx, job, uploaded)
}
