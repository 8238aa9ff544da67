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
	errGaveUp      = errors.New("the job is given up")
)

// Failed is the type of the workflow's error. Its detail is the [Ending], if the program had one.
const Failed = "failed"

type master struct {
	State
	ctx     workflow.Context
	seats   []*seat
	changes int
	// cause ends the job. The culprit's, if there is one, was the fault that used up the retries.
	cause   string
	culprit *seat

	// These have an element for each site.
	emptySince []time.Time
	computed   []bool
}

// Run is the workflow.
func Run(ctx workflow.Context, state State) (*Ending, error) {
	m := &master{State: state, ctx: ctx}
	workflow.Go(ctx, m.listen)
	if err := m.serveSites(); err != nil {
		return nil, err
	}
	m.offerSeats()
	ending, err := m.runProgram()
	switch {
	case errors.Is(err, errLongHistory):
		return nil, workflow.NewContinueAsNewError(ctx, Workflow, m.State)
	case errors.Is(err, errGaveUp):
		_ = workflow.Sleep(ctx, time.Second) // for the culprit's own account, if it has one
		return nil, temporal.NewNonRetryableApplicationError(m.cause, Failed, nil)
	case err == nil && ending.Code != 0:
		return nil, temporal.NewNonRetryableApplicationError("the program ended with an error", Failed, nil, ending)
	}
	return ending, err
}

func (m *master) runProgram() (*Ending, error) {
	for {
		last, err := &call{Reply: Reply{Plan: m.Loop}}, error(nil)
		if m.Loop == nil {
			last, err = m.ask(Advance, Order{Account: &m.Account})
		}
		if err == nil && last.Ending != nil {
			return last.Ending, m.publish(last)
		}
		for source := (*stage)(nil); err == nil && last.Plan != nil; {
			plan, began := last.Plan, workflow.Now(m.ctx)
			if plan.Bounds == nil {
				m.Loop = plan
				last, err = m.runLegs(plan)
			} else {
				last, source, err = m.runStage(plan, source)
			}
			if m.Sites != nil {
				m.Account.Across.addPhase(plan.Phase, workflow.Now(m.ctx).Sub(began))
			}
		}
		if err != nil {
			return nil, err
		}
		m.Job, m.Previous, m.Loop, m.Saved = m.Job+1, last.attempt, nil, nil
		if err := m.reachedSafety(); err != nil {
			return nil, err
		}
	}
}

func (m *master) publish(end *call) (err error) {
	if outputs := end.Ending.Outputs; m.siteOf(end.seat) != m.Output || slices.ContainsFunc(outputs, func(o Output) bool { return o.To != nil }) {
		_, err = m.ask(Publish, Order{Outputs: outputs, After: end.attempt})
	}
	return err
}

// reachedSafety says that all the work so far is in the store.
func (m *master) reachedSafety() error {
	m.Faults.gotFurther(workflow.Now(m.ctx))
	if workflow.GetInfo(m.ctx).GetContinueAsNewSuggested() {
		return errLongHistory
	}
	return nil
}
