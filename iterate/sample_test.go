package iterate_test

import (
	"context"
	"testing"

	"github.com/rondo/rondo/iterate"
	"github.com/rondo/rondo/runtime"
)

// A sampler has the first stage's tasks read only so many bytes.
type sampler int64

func (bytes sampler) Execute(ctx context.Context, job *runtime.Job) (runtime.Outcome, error) {
	run := job.Setup[0].Run
	job.Setup[0].Run = func(ctx context.Context, task *runtime.Task) error {
		task.SampleBytes = int64(bytes)
		return run(ctx, task)
	}
	return runtime.Local{}.Execute(ctx, job)
}

func TestASampleEndsASplitEarlyAndWell(t *testing.T) {
	var mapped int
	job := iterate.Mapper[int, int, int, int]{Map: func(int, int, *iterate.Emitter[int, int]) error { mapped++; return nil }}
	source := iterate.Splits[int, int]{{Read: func(_ context.Context, feed *iterate.Feed[int, int]) error {
		for n := range 1000 {
			if err := feed.Put(n, n); err != nil {
				return err
			}
			feed.Advance(10)
		}
		return nil
	}}}
	pairs, err := job.Run(t.Context(), source, sampler(250))
	if err != nil {
		t.Fatal(err)
	}
	if pairs.Close(); mapped < 25 || mapped > 26 {
		t.Errorf("%d records of 10 bytes were mapped for a sample of 250", mapped)
	}
}
