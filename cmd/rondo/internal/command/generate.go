package command

import (
	"context"
	"errors"
	"io"

	"github.com/spf13/pflag"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/datasets/generate"
	"github.com/rondo/rondo/datasets/table"
	"github.com/rondo/rondo/internal/output"
)

func generateCommand() app.Command {
	return app.Command{
		Usage:   "generate",
		Summary: "Write a large graph for benchmarks",
		Help:    "The result is a sorted, tab-separated edge list without repeats. It depends only on the arguments.",
		Examples: `  rondo generate rmat --scale 12 -o small.tsv
  rondo generate lift small.tsv --copies 4 -o larger.tsv`,
		Commands: []app.Command{liftCommand(), rmatCommand()},
	}
}

func liftCommand() app.Command {
	var copies int
	var seed uint64
	return app.Command{
		Usage:   "lift INPUT...",
		Summary: "Weave copies of a graph into a larger one with the same degrees",
		Help: `An edge that spans more than 4,096 nodes leads to the copy a random number of
places on; any other stays in its copy.`,
		Examples: `  rondo generate lift wiki-Vote.txt.gz --copies 4 -o votes4.tsv
  rondo generate lift cnr-2000.graph --copies 16 -o web16.el`,
		Uses: app.GraphInput | tableOutput | app.OneMachine,
		Flags: func(flags *pflag.FlagSet) {
			flags.IntVar(&copies, "copies", 16, "make `N` copies")
			addSeedFlag(flags, &seed)
		},
		Run: func(ctx context.Context, call *app.Call) error {
			if call.Given("weight") {
				return app.Usagef("a lifted graph has no weights, so --weight does not apply")
			}
			g, err := call.Graph(ctx, app.Needs{NodeBytes: 8})
			if err != nil {
				return err
			}
			return writeGenerated(ctx, call, func(w io.Writer) (int64, error) { return generate.Lift(ctx, w, g, copies, seed) })
		},
	}
}

func rmatCommand() app.Command {
	var scale, edgeFactor int
	var seed uint64
	return app.Command{
		Usage:   "rmat",
		Summary: "Draw an R-MAT graph, with skewed degrees and no locality",
		Help:    "The quadrants have the chances .57, .19, .19 and .05. The ids that are used are shuffled and made dense.",
		Examples: `  rondo generate rmat --scale 12 --seed 7 -o edges.tsv.gz
  rondo generate rmat --scale 22 -o rmat22.el`,
		Uses: tableOutput,
		Flags: func(flags *pflag.FlagSet) {
			flags.IntVar(&scale, "scale", 16, "draw among 2^`N` ids")
			flags.IntVar(&edgeFactor, "edge-factor", 16, "draw `N` edges for each id")
			addSeedFlag(flags, &seed)
		},
		Run: func(ctx context.Context, call *app.Call) error {
			if len(call.Args) > 0 {
				return app.Usagef("%q is not a flag; give the size with --scale, and the file with -o", call.Args[0])
			}
			return writeGenerated(ctx, call, func(w io.Writer) (int64, error) { return generate.RMAT(ctx, w, scale, edgeFactor, seed) })
		},
	}
}

func addSeedFlag(flags *pflag.FlagSet, seed *uint64) {
	flags.Uint64Var(seed, "seed", 1, "the `NUMBER` that fixes the random draws")
}

func writeGenerated(ctx context.Context, call *app.Call, write func(io.Writer) (edges int64, err error)) error {
	path := call.Flag("output")
	if plain := path[:len(path)-len(output.Compression(path))]; table.FormatOf(plain) != table.TSV {
		return app.Usagef("generate writes an edge list; for %s, pipe that to rondo convert", path)
	}
	var edges int64
	err := call.Write(ctx, func(w io.Writer) error {
		return output.Compress(w, call.Flag("output"), func(w io.Writer) (err error) {
			edges, err = write(w)
			return err
		})
	})
	if errors.Is(err, generate.ErrSize) {
		return app.Usagef("%w", err)
	}
	if err == nil {
		call.Summaryf("wrote %d edges", edges)
	}
	return err
}
