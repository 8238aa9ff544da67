// Wordcount shows how to write a key/value job, and how to give it the flags,
// the progress bar and the exit codes of rondo's own commands.
//
//	go run ./examples/wordcount README.md --memory 64MiB --stats stats.json
package main

import (
	"context"
	"iter"
	"strings"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/iterate"
	"github.com/rondo/rondo/jobs/lines"
)

// The types are the input's key and value, the shuffle's key and value, and the result's value.
var wordCount = iterate.Job[string, string, string, int, int]{
	Name: "wordcount",
	Map: func(_, line string, out *iterate.Emitter[string, int]) error {
		for word := range strings.FieldsSeq(line) {
			out.Emit(word, 1)
		}
		return nil
	},
	Combine: func(a, b int) int { return a + b },
	Reduce: func(_ string, counts iter.Seq[int], out *iterate.Output[int]) error {
		total := 0
		for count := range counts {
			total += count
		}
		if out.Emit(total); total == 1 {
			out.Count("words_used_once", 1)
		}
		return nil
	},
}

func run(ctx context.Context, call *app.Call) error {
	paths, err := call.Files()
	if err != nil {
		return err
	}
	counts, err := wordCount.Run(ctx, lines.Of(paths...), call.Executor())
	if err != nil {
		return err
	}
	return app.WritePairs(ctx, call, "word", "count", counts)
}

func main() {
	app.Main(app.Command{Usage: "wordcount FILE...", Uses: app.KeyValue | app.Output | app.Stats, Run: run})
}
