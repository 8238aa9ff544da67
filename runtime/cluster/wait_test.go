package cluster

import (
	"context"
	"testing"

	"go.temporal.io/api/common/v1"
	"go.temporal.io/api/enums/v1"
	workflowpb "go.temporal.io/api/workflow/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"

	"github.com/rondo/rondo/runtime/cluster/internal/master"
)

// An endedServer knows of one job, whose program has exited with 3.
type endedServer struct{ client.Client }

func (endedServer) DescribeWorkflow(_ context.Context, id, _ string) (*client.WorkflowExecutionDescription, error) {
	info := &workflowpb.WorkflowExecutionInfo{
		Execution: &common.WorkflowExecution{WorkflowId: id}, Type: &common.WorkflowType{Name: master.Workflow}, Status: enums.WORKFLOW_EXECUTION_STATUS_COMPLETED,
	}
	return &client.WorkflowExecutionDescription{RawResponse: &workflowservice.DescribeWorkflowExecutionResponse{WorkflowExecutionInfo: info}}, nil
}

func (endedServer) GetWorkflow(context.Context, string, string) client.WorkflowRun { return endedRun{} }

type endedRun struct{ client.WorkflowRun }

func (endedRun) GetWithOptions(_ context.Context, ending any, _ client.WorkflowRunGetOptions) error {
	*ending.(**master.Ending) = &master.Ending{Code: 3}
	return nil
}

func TestWaitNeedsNoDisplay(t *testing.T) {
	c := &Client{server{Client: endedServer{}}, t.TempDir()}
	if code, err := c.Wait(t.Context(), "job", nil); code != 3 || err != nil {
		t.Error(code, err)
	}
}
