package clustertest

import (
	"context"
	"iter"
	"strings"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/datasets/table"
	"github.com/rondo/rondo/iterate"
	"github.com/rondo/rondo/jobs/lines"
	"github.com/rondo/rondo/jobs/rows"
)

func onFiles[IK any, V table.Cell, IV any](job iterate.Job[IK, IV, string, V, V], source func(paths []string) iterate.Source[IK, IV]) app.Command {
	return app.Command{Usage: job.Name, Uses: app.KeyValue | app.Output | app.Stats, Run: func(ctx context.Context, call *app.Call) error {
		paths, err := call.Files()
		if err != nil {
			return err
		}
		pairs, err := job.Run(ctx, source(paths), call.Executor())
		if err != nil {
			return err
		}
		return app.WritePairs(ctx, call, "key", "value", pairs)
	}}
}

// totalsCommand has float sums, which show any change of order.
func totalsCommand() app.Command {
	type row struct {
		Key    string
		Amount float64
	}
	return onFiles(iterate.Job[rows.Place, row, string, float64, float64]{
		Name: "totals",
		Map: func(_ rows.Place, r row, out *iterate.Emitter[string, float64]) error {
			out.Emit(r.Key, r.Amount)
			return nil
		},
		Combine: func(a, b float64) float64 { return a + b },
		Reduce: func(_ string, amounts iter.Seq[float64], out *iterate.Output[float64]) error {
			visit("total", 0)
			sum := 0.0
			for amount := range amounts {
				sum += amount
			}
			out.Emit(sum)
			return nil
		},
	}, func(paths []string) iterate.Source[rows.Place, row] { return rows.Of[row](rows.Options{}, paths...) })
}

// longestCommand has no Combine, and its result depends on the order of the values.
func longestCommand() app.Command {
	return onFiles(iterate.Job[string, string, string, string, string]{
		Name: "longest",
		Map: func(_, line string, out *iterate.Emitter[string, string]) error {
			out.Emit(strings.Fields(line)[0], line)
			return nil
		},
		Reduce: func(_ string, lines iter.Seq[string], out *iterate.Output[string]) error {
			var longest string
			for line := range lines {
				if len(line) > len(longest) {
					longest = line
				}
			}
			out.Emit(longest)
			return nil
		},
	}, func(paths []string) iterate.Source[string, string] { return lines.Of(paths...) })
}
