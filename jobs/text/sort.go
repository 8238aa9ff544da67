package text

import (
	"context"
	"iter"

	"github.com/rondo/rondo/iterate"
)

// Sort returns each different line and how often it occurs, in byte order.
func Sort(ctx context.Context, lines Lines, on iterate.Executor) (*iterate.Pairs[string, int64], error) {
	return iterate.Job[string, string, string, struct{}, int64]{
		Name: "sort",
		Map: func(_, line string, out *iterate.Emitter[string, struct{}]) error {
			out.Emit(line, struct{}{})
			return nil
		},
		Reduce: func(_ string, copies iter.Seq[struct{}], out *iterate.Output[int64]) error {
			var count int64
			for range copies {
				count++
			}
			out.Emit(count)
			return nil
		},
	}.Run(ctx, lines, on)
}
