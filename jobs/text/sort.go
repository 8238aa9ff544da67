package text

import (
	"context"

	"github.com/rondo/rondo/iterate"
)

// Sort returns the lines as keys, in byte order. The shuffle does all the work.
func Sort(ctx context.Context, lines Lines, on iterate.Executor) (*iterate.Pairs[string, struct{}], error) {
	return iterate.Job[string, string, string, struct{}, struct{}]{
		Name: "sort",
		Map: func(_, line string, out *iterate.Emitter[string, struct{}]) error {
			out.Emit(line, struct{}{})
			return nil
		},
	}.Run(ctx, lines, on)
}
