package text

import (
	"context"

	"github.com/rondo/rondo/iterate"
)

// Grep returns the lines that match, with their keys, in the order of the input.
// Matches, such as a regular expression's MatchString, runs on many goroutines at once.
func Grep[Place any](ctx context.Context, matches func(line string) bool, lines iterate.Source[Place, string], on iterate.Executor) (*iterate.Pairs[Place, string], error) {
	return iterate.Mapper[Place, string, Place, string]{
		Name: "grep",
		Map: func(place Place, line string, out *iterate.Emitter[Place, string]) error {
			if matches(line) {
				out.Emit(place, line)
			}
			return nil
		},
	}.Run(ctx, lines, on)
}
