package cluster

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"

	"github.com/rondo/rondo/runtime/cluster/internal/blobs"
	"github.com/rondo/rondo/runtime/cluster/internal/jobdir"
	"github.com/rondo/rondo/runtime/cluster/internal/master"
)

// A seat is a worker's time with one job.
type seat struct {
	*supervisor
	dir     jobdir.Dir
	run     string
	timeout time.Duration
	// isAbroad says that the job's results wait in another site's store.
	isAbroad bool
	// told is what the master knows of this member, and toldAt when that was last true.
	told   master.Member
	toldAt time.Time
}

// storePatience is how long the store may fail before a worker gives up its seat.
func storePatience(timeout time.Duration) time.Duration { return timeout * 4 / 3 }

// serve is the activity that lasts as long as the seat.
func (s *supervisor) serve(ctx context.Context, number int) error {
	info := activity.GetInfo(ctx)
	id := info.WorkflowExecution.ID
	store, err := blobs.Open(ctx, s.Store, blobs.Options{Patience: storePatience(info.HeartbeatTimeout)})
	if err != nil {
		s.drain(err)
		return nil
	}
	defer store.Close()
	if !isJobID(id) {
		return fmt.Errorf("%q is no job's id", id)
	}
	at := &seat{supervisor: s, dir: jobdir.Dir{Store: store, ID: id}, run: info.WorkflowExecution.RunID, timeout: info.HeartbeatTimeout}
	s.update(func(p *master.Pulse) { p.Seat, p.Name = number, s.Name; s.jobs++ })
	defer s.update(func(p *master.Pulse) { s.past, *p = sum(s.past, *p), master.Pulse{} })
	s.log.Info("joined", "job", id)

	seated, leave := master.Beat(ctx, s.Client, func() master.Pulse { return s.update(func(*master.Pulse) {}) })
	defer leave()
	go func() { // sooner than a heartbeat would tell
		if _, err := at.ending(seated, at.run); err == nil {
			leave()
		}
	}()
	if err = at.work(seated); err != nil && seated.Err() == nil {
		s.log.Error("failed", "job", id, "error", err.Error())
		at.tell(seated)
		return temporal.NewNonRetryableApplicationError(fmt.Sprintf("the worker %s failed: %v", s.Name, err), master.Crash, nil)
	}
	s.log.Info("left", "job", id)
	at.sweep(ctx)
	return nil
}

func (s *supervisor) update(change func(*master.Pulse)) master.Pulse {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.now)
	return s.now
}

// work runs the program until the seat is lost. An error is this worker's own.
func (at *seat) work(ctx context.Context) error {
	if err := at.build.checkUnchanged(); err != nil || at.draining.Err() != nil {
		at.drain(err)
		return nil
	}
	request, refusal, err := at.request(ctx)
	if refusal != "" {
		at.refuse(ctx, fmt.Sprintf("the worker %s is refused: %s", at.Name, refusal))
		return nil
	} else if err != nil {
		return err
	}
	at.tell(ctx)
	child, err := at.startChild(request)
	if err != nil {
		return err
	}
	defer child.stop()
	for heard := time.Now(); ; at.tell(ctx) {
		select {
		case <-ctx.Done():
			return nil
		case <-child.exited:
			return child.lastWords()
		case <-child.pulsed:
			heard = time.Now()
		case <-time.After(master.BeatEvery):
			if time.Since(heard) > at.timeout {
				return fmt.Errorf("its program was silent for %v", at.timeout)
			}
		}
		if at.draining.Err() != nil && time.Since(at.toldAt) > at.timeout {
			return nil // the server is away, and will find the seat empty
		}
	}
}

func (at *seat) request(ctx context.Context) (r jobdir.Request, refusal string, err error) {
	if at.Site == "" {
		if r, err = at.dir.Request(ctx); errors.Is(err, fs.ErrNotExist) {
			refusal = fmt.Sprintf("the job is not in its store, %s; give both the same --store", at.dir.Store)
		}
		return r, refusal, err
	}
	var encoded []byte
	if err = at.query(ctx, at.dir.ID, master.RequestQuery, &encoded); err == nil {
		err = r.Decode(encoded)
	}
	if err != nil {
		return r, "", err
	}
	at.isAbroad = !at.dir.Is(r.Layout.Sites[r.Layout.Output].Store)
	if i := slices.Index(r.Layout.SiteNames(), at.Site); i < 0 || !at.dir.Is(r.Layout.Sites[i].Store) {
		refusal = fmt.Sprintf("its store is %s, and the file of sites gives %s another", at.dir.Store, at.Site)
	}
	return r, refusal, nil
}

// refuse holds the seat for a while, so that the submitter sees why, and the master does not offer it again at once.
func (at *seat) refuse(ctx context.Context, why string) {
	if pause(ctx, master.BeatEvery) { // unless the job has just ended
		at.log.Warn("refused", "job", at.dir.ID, "why", why)
		at.update(func(p *master.Pulse) { p.Refusal = why })
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(at.draining, cancel)()
		pause(ctx, 2*at.timeout)
	}
}

// tell sends the master any news. What fails is sent with the next.
func (at *seat) tell(ctx context.Context) {
	member := at.update(func(p *master.Pulse) { p.Leaving = at.draining.Err() != nil }).Member
	ctx, cancel := context.WithTimeout(ctx, at.timeout/2)
	defer cancel()
	if member == at.told || at.SignalWorkflow(ctx, at.dir.ID, at.run, master.News, member) == nil {
		at.told, at.toldAt = member, time.Now()
	}
}

func (at *seat) ending(ctx context.Context, run string) (*master.Ending, error) {
	ending, _, err := endingOf(ctx, at.GetWorkflow(ctx, at.dir.ID, run), client.WorkflowRunGetOptions{DisableFollowingRuns: run != ""})
	return ending, err
}

// sweep comes after the program has gone, which may have written until then.
func (at *seat) sweep(ctx context.Context) {
	asking, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	described, err := at.describe(asking, at.dir.ID)
	if err != nil || isOpen(described.GetWorkflowExecutionInfo()) {
		return
	}
	ending, err := at.ending(asking, "")
	if at.isAbroad {
		ending = nil
	}
	if err == nil {
		err = at.dir.Sweep(ctx, ending)
	}
	if err != nil {
		at.log.Warn("could not remove the job's data", "job", at.dir.ID, "error", err.Error())
	}
}
