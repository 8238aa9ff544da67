package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	workflowpb "go.temporal.io/api/workflow/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/converter"

	"github.com/rondo/rondo/runtime/cluster/internal/master"
)

// A Status is what is known of a job.
type Status struct {
	ID, Command, Store, Submitter, Build string
	// Sites is nil for a job on one cluster.
	Sites []string
	// State is waiting, running, done, failed or cancelled. A listing calls a job that waits running.
	State string
	// Ended is zero until it has.
	Started, Ended time.Time

	Workers []string
	// Step, Done and Note are what the program would show on a terminal.
	Step, Note string
	Done       float64
	// Notices say what the job waits for, and which workers cannot take part.
	Notices []string
}

func isOpen(info *workflowpb.WorkflowExecutionInfo) bool {
	return info.GetStatus() == enums.WORKFLOW_EXECUTION_STATUS_RUNNING || info.GetStatus() == enums.WORKFLOW_EXECUTION_STATUS_CONTINUED_AS_NEW
}

func statusOf(info *workflowpb.WorkflowExecutionInfo) Status {
	var m memo
	_ = converter.GetDefaultDataConverter().FromPayload(info.GetMemo().GetFields()[memoField], &m) // it is then empty
	s := Status{
		ID: info.GetExecution().GetWorkflowId(), Command: m.Command, Store: m.Store, Submitter: m.Submitter, Build: m.Build, Sites: m.Sites,
		State: "running", Started: info.GetStartTime().AsTime(),
	}
	if !isOpen(info) {
		s.Ended = info.GetCloseTime().AsTime()
		s.State = cmp.Or(map[enums.WorkflowExecutionStatus]string{
			enums.WORKFLOW_EXECUTION_STATUS_COMPLETED:  "done",
			enums.WORKFLOW_EXECUTION_STATUS_TERMINATED: "cancelled",
			enums.WORKFLOW_EXECUTION_STATUS_CANCELED:   "cancelled",
		}[info.GetStatus()], "failed")
	}
	return s
}

// List returns the jobs that the server remembers, the latest first. It may lag by a moment.
func (c *Client) List(ctx context.Context) (jobs []Status, _ error) {
	request := &workflowservice.ListWorkflowExecutionsRequest{
		Query: fmt.Sprintf("WorkflowType = '%s' AND ExecutionStatus != 'ContinuedAsNew'", master.Workflow),
	}
	for more := true; more; more = len(request.NextPageToken) > 0 {
		page, err := c.server.ListWorkflow(ctx, request)
		if err != nil {
			return nil, c.server.explain(err)
		}
		for _, info := range page.GetExecutions() {
			jobs = append(jobs, statusOf(info))
		}
		request.NextPageToken = page.GetNextPageToken()
	}
	slices.SortFunc(jobs, func(a, b Status) int { return cmp.Or(b.Started.Compare(a.Started), cmp.Compare(a.ID, b.ID)) })
	return jobs, nil
}

// Status describes one job.
func (c *Client) Status(ctx context.Context, id string) (Status, error) {
	described, err := c.server.describe(ctx, id)
	info := described.GetWorkflowExecutionInfo()
	if _, absent := errors.AsType[*serviceerror.NotFound](err); absent || !isJobID(id) || err == nil && info.GetType().GetName() != master.Workflow {
		return Status{}, fmt.Errorf("there is no job %q in the namespace %s at %s", id, c.server.namespace, c.server.address)
	} else if err != nil {
		return Status{}, c.server.explain(err)
	}
	s := statusOf(info)
	if !isOpen(info) {
		return s, nil
	}
	var latest master.Progress
	seated := map[int]bool{}
	for _, activity := range described.GetPendingActivities() {
		if activity.GetActivityType().GetName() != master.Serve || activity.GetState() != enums.PENDING_ACTIVITY_STATE_STARTED {
			continue
		}
		var pulse master.Pulse
		_ = converter.GetDefaultDataConverter().FromPayloads(activity.GetHeartbeatDetails(), &pulse) // there is none at first
		if pulse.Seat == 0 && s.Sites != nil {
			continue
		} else if pulse.Refusal != "" {
			s.Notices = append(s.Notices, pulse.Refusal)
			continue
		}
		if seated[master.SiteOf(pulse.Seat, len(s.Sites))] = true; pulse.Address != "" {
			s.Workers = append(s.Workers, pulse.Name)
		}
		if pulse.Step != "" && pulse.Attempt > latest.Attempt {
			latest = pulse.Progress
		}
	}
	slices.Sort(s.Workers)
	if s.Step, s.Note, s.Done = latest.Step, latest.Note, latest.Done; len(seated) < max(1, len(s.Sites)) {
		s.State, s.Notices = "waiting", append(s.Notices, c.whyWaiting(ctx, s, seated)...)
	}
	return s, nil
}

func (c *Client) whyWaiting(ctx context.Context, s Status, seated map[int]bool) []string {
	workers, refusals := c.server.whoIsThere(ctx, s)
	for site, name := range s.Sites {
		if !seated[site] {
			refusals = append(refusals, "waiting for a free worker in the site "+name)
		}
	}
	if s.Sites != nil {
		return refusals
	}
	what := fmt.Sprintf("waiting for a worker of this build in the namespace %s; start one with: worker --cluster %s --store %q",
		c.server.namespace, c.server.address, s.Store)
	if len(workers) > len(s.Notices) {
		what = fmt.Sprintf("waiting for a worker: the %d seen in the last minute are busy with other jobs, or gone", len(workers))
	}
	return append(refusals, what)
}

func (s server) describe(ctx context.Context, id string) (*workflowservice.DescribeWorkflowExecutionResponse, error) {
	described, err := s.DescribeWorkflow(ctx, id, "")
	if err != nil {
		return nil, err
	}
	return described.RawResponse, nil
}
