package clustertest

import (
	"context"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/spf13/pflag"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/cmd/rondo/internal/command"
	"github.com/rondo/rondo/datasets/table"
	"github.com/rondo/rondo/iterate"
	"github.com/rondo/rondo/jobs/lines"
)

// In a worker's environment: a folder that it shares with the test, and its name there.
const programMark, traceFolder, traceName = "TEST_AS_PROGRAM", "TEST_TRACE_FOLDER", "TEST_TRACE_NAME"

func TestMain(m *testing.M) {
	if os.Getenv(programMark) == "" {
		m.Run()
		return
	}
	root := command.Root()
	root.Commands = append(root.Commands, sumsCommand(), walkCommand(), spreadCommand(), peekCommand(), totalsCommand(), longestCommand())
	app.Main(root)
}

// visit tells the test where a worker's job has come to, and stays there while the test holds it.
func visit(place string, number int) {
	dir, name, place := os.Getenv(traceFolder), os.Getenv(traceName), fmt.Sprint(place, "-", number)
	if dir == "" {
		return
	}
	if trace, err := os.OpenFile(filepath.Join(dir, "trace"), os.O_APPEND|os.O_WRONLY|os.O_CREATE, 0o600); err == nil {
		fmt.Fprintln(trace, name, place)
		trace.Close()
	}
	for held := true; held; {
		patterns, _ := os.ReadDir(filepath.Join(dir, "holds"))
		held = false
		for _, pattern := range patterns {
			matches, _ := filepath.Match(pattern.Name(), name+" "+place)
			held = held || matches
		}
		if held {
			time.Sleep(10 * time.Millisecond)
		}
	}
}

const splits, keys = 8, 8

func numbers() (all iterate.Splits[int, float64]) {
	for split := range splits {
		all = append(all, iterate.Split[int, float64]{Name: fmt.Sprint("part", split), Read: func(_ context.Context, feed *iterate.Feed[int, float64]) error {
			visit("map", split)
			for n := split * 100; n < (split+1)*100; n++ {
				if err := feed.Put(n, 1/float64(n+1)); err != nil {
					return err
				}
			}
			return nil
		}})
	}
	return all
}

// sumsCommand is a key/value job whose float sums show any change of order, and a second job on its result.
func sumsCommand() app.Command {
	var fault string
	job := iterate.Job[int, float64, int, float64, float64]{
		Name: "sums",
		Map: func(n int, x float64, out *iterate.Emitter[int, float64]) error {
			switch bad := n%300 == 250; {
			case bad && fault == "error":
				return fmt.Errorf("%d is unlucky", n)
			case bad && fault == "panic":
				panic("unlucky")
			case bad && fault == "exit":
				os.Exit(7)
			}
			out.Emit(n%keys, x)
			out.Count("numbers", 1)
			return nil
		},
		Partition: iterate.ByFunc(keys, func(key int) int { return key }),
		Reduce: func(key int, values iter.Seq[float64], out *iterate.Output[float64]) error {
			visit("reduce", key)
			sum := 0.0
			for x := range values {
				sum += x
			}
			out.Emit(sum)
			return nil
		},
	}
	double := iterate.Mapper[int, float64, string, float64]{Map: func(key int, sum float64, out *iterate.Emitter[string, float64]) error {
		out.Emit(strconv.Itoa(key), 2*sum)
		return nil
	}}
	return app.Command{
		Usage: "sums", Uses: app.KeyValue | app.Output | app.Stats,
		Flags: func(flags *pflag.FlagSet) { flags.StringVar(&fault, "fault", "", "") },
		Run: func(ctx context.Context, call *app.Call) error {
			sums, err := job.Run(ctx, numbers(), call.Executor())
			if err != nil {
				return err
			}
			defer sums.Close()
			doubled, err := double.Run(ctx, sums, call.Executor())
			if err != nil {
				return err
			}
			return app.WritePairs(ctx, call, "key", "sum", doubled)
		},
	}
}

func withRounds(c app.Command, rounds *int) app.Command {
	c.Uses |= app.Output | app.Stats | app.Checkpoints
	c.Flags = func(flags *pflag.FlagSet) { flags.IntVar(rounds, "rounds", 20, "") }
	return c
}

// walkCommand is a vertex program that never settles, so that a round too many or too few shows.
func walkCommand() app.Command {
	type block = iterate.Block[float64, struct{}, bool]
	var rounds int
	program := iterate.VertexProgram[float64, struct{}, bool]{
		Gather: iterate.Sum,
		Map: func(b *block) {
			visit("round", b.Round)
			for i, value := range b.Values {
				b.Messages[i] = value / max(1, b.OutWeights[i])
			}
		},
		Reduce: func(b *block) {
			for i, arriving := range b.Gathered {
				b.Values[i] = (b.Values[i]+arriving)/2 + float64(b.Node(i)%7+b.Round)
			}
		},
		Drive: func(round int, _ *struct{}, _ []bool) bool { return round == rounds },
	}
	return withRounds(app.Command{Usage: "walk", Uses: app.GraphInput, Run: func(ctx context.Context, call *app.Call) error {
		g, err := call.Graph(ctx, app.Needs{})
		if err != nil {
			return err
		}
		result, err := program.Run(ctx, g, call.Executor())
		if err != nil {
			return err
		}
		t := table.OfEach("node", "value", func(_ context.Context, add func(string, float64) error) (err error) {
			for node := 0; node < g.Nodes() && err == nil; node++ {
				err = add(g.Name(node), result.Values[node])
			}
			return err
		})
		return call.WriteTable(ctx, t.Columns, t.Fill)
	}}, &rounds)
}

// spreadCommand is the same as a key/value loop.
func spreadCommand() app.Command {
	type step = iterate.Step[int, float64, struct{}, bool]
	var rounds int
	loop := iterate.Loop[int, float64, float64, float64, struct{}, bool]{
		Partition: iterate.ByFunc(keys, func(key int) int { return key % keys }),
		Map: func(key int, value float64, _ iter.Seq[float64], s *step) error {
			if key < keys {
				visit("round", s.Round)
			}
			s.Emit((key*key+s.Round)%(splits*100), value/2)
			s.Count("steps", 1)
			return nil
		},
		Reduce: func(_ int, value float64, messages iter.Seq[float64], _ *step) (float64, error) {
			value /= 2
			for message := range messages {
				value += message
			}
			return value, nil
		},
		Drive: func(round int, _ *struct{}, _ []bool) bool { return round == rounds },
	}
	return withRounds(app.Command{Usage: "spread", Uses: app.KeyValue, Run: func(ctx context.Context, call *app.Call) error {
		result, err := loop.Run(ctx, numbers(), nil, call.Executor())
		if err != nil {
			return err
		}
		return app.WritePairs(ctx, call, "key", "value", result.Pairs)
	}}, &rounds)
}

// peekCommand copies a file that it does not declare as an input.
func peekCommand() app.Command {
	copyLines := iterate.Mapper[string, string, string, string]{Map: func(file, line string, out *iterate.Emitter[string, string]) error {
		out.Emit(file, line)
		return nil
	}}
	return app.Command{Usage: "peek", Uses: app.KeyValue | app.Output, Run: func(ctx context.Context, call *app.Call) error {
		copied, err := copyLines.Run(ctx, lines.Of(call.Args[0][len("at:"):]), call.Executor())
		if err != nil {
			return err
		}
		return app.WritePairs(ctx, call, "file", "line", copied)
	}}
}
