package text

import (
	"context"
	"iter"

	"github.com/rondo/rondo/iterate"
)

// Lines are file names and their lines, such as lines.Of gives.
type Lines = iterate.Source[string, string]

// WordCount returns each word and how often it occurs, in byte order.
func WordCount(ctx context.Context, lines Lines, on iterate.Executor) (*iterate.Pairs[string, int64], error) {
	return counting("wordcount", func(_, line string, out *iterate.Emitter[string, int64]) error {
		for word := range words(line) {
			out.Emit(word, 1)
		}
		return nil
	}).Run(ctx, lines, on)
}

// counting returns the job that adds up what a map function emits for each key.
func counting[K any](name string, mapLine func(file, line string, out *iterate.Emitter[K, int64]) error) iterate.Job[string, string, K, int64, int64] {
	return iterate.Job[string, string, K, int64, int64]{
		Name:    name,
		Map:     mapLine,
		Combine: func(a, b int64) int64 { return a + b },
		Reduce: func(_ K, counts iter.Seq[int64], out *iterate.Output[int64]) error {
			var total int64
			for count := range counts {
				total += count
			}
			out.Emit(total)
			return nil
		},
	}
}
