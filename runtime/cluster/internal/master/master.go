package master

import (
	"errors"
	"slices"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"
)

// Temporal ends a workflow at 51,200 events, and suggests a new history long before. That starts
// with no workers, which then take seats again. So it is begun, if possible, where no work is lost.
const mostEvents = 45_000

var (
	errLongHistory = errors.New("the history is long")
	errGaveUp      = errors.New("workers keep failing")
)

// Failed is the type of the workflow's error. Its detail is the [Ending], if the program had one.
const Failed = "failed"

type master struct {
	State
	ctx     workflow.Context
	seats   []*seat
	changes int
	// The culprit's was the fault that used up the retries.
	culprit *seat
	cause   string
}

// Run is the workflow.
func Run(ctx workflow.Context, state State) (*Ending, error) {
	m := &master{State: state, ctx: ctx}
	workflow.Go(ctx, m.listen)
	m.offerSeats()
	ending, err := m.runProgram()
	switch {
	case errors.Is(err, errLongHistory):
		return nil, workflow.NewContinueAsNewError(ctx, Workflow, m.State)
	case errors.Is(err, errGaveUp):
		_ = workflow.Sleep(ctx, time.Second) // for the culprit's own account, if it has one
		return nil, temporal.NewNonRetryableApplicationError("the job was given up after repeated failures; the last:\n"+m.cause, Failed, nil)
	case err == nil && ending.Code != 0:
		return nil, temporal.NewNonRetryableApplicationError("the program ended with an error", Failed, nil, ending)
	}
	return ending, err
}

func (m *master) runProgram() (*Ending, error) {
	for {
		next, err := m.ask(Advance, Order{Account: &m.Account})
		if err != nil {
			return nil, err
		}
		if ending := next.Ending; ending != nil {
			if slices.ContainsFunc(ending.Outputs, func(o Output) bool { return o.To != nil }) {
				_, err = m.ask(Publish, Order{Outputs: ending.Outputs})
			}
			return ending, err
		}
		run := m.runStages
		if next.Plan.Bounds == nil {
			run = m.runLegs
		}
		settled, err := run(next.Plan)
		if err != nil {
			return nil, err
		}
		m.Job, m.Previous, m.Saved = m.Job+1, settled.attempt, nil
		if err := m.reachedSafety(); err != nil {
			return nil, err
		}
	}
}

// reachedSafety says that all the work so far is in the store.
func (m *master) reachedSafety() error {
	m.Faults.gotFurther(workflow.Now(m.ctx))
	if workflow.GetInfo(m.ctx).GetContinueAsNewSuggested() {
		return errLongHistory
	}
	return nil
}
