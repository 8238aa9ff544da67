package command

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/pflag"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/cmd/rondo/internal/contest"
	"github.com/rondo/rondo/datasets"
	"github.com/rondo/rondo/datasets/snap"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/process"
	"github.com/rondo/rondo/internal/seam"
)

type bench struct {
	contest.Contest
	flags         *pflag.FlagSet
	asJSON        bool
	part, scratch string // set only in a child process
}

func benchCommand() app.Command {
	b := &bench{}
	return app.Command{
		Usage:   "bench [INPUT...]",
		Summary: "Time PageRank on this machine, beside gonum and GAP",
		Help: `Each INPUT is a graph of its own. With none, bench takes a generated graph and
any SNAP graphs that are in the cache, and downloads nothing. Each program runs
once on each graph, in a process of its own, to an error of 1e-6.`,
		Examples: `  rondo bench
  rondo bench links.csv
  rondo bench snap:web-Google links.csv --gap gapbs/pr --json`,
		Uses:  app.GraphInput | app.Output | app.OneMachine,
		Flags: b.addFlags,
		Run:   b.run,
	}
}

func (b *bench) addFlags(flags *pflag.FlagSet) {
	b.flags = flags
	flags.BoolVar(&b.asJSON, "json", false, "write a JSON object, not a table")
	flags.StringVar(&b.GAP, "gap", "", "also run the GAP Benchmark Suite's pr program at this `PATH`")
	flags.Int64Var(&b.GonumLimit, "gonum-limit", 4_000_000, "run gonum on graphs of up to `N` edges and nodes together; 0 leaves it out")
	for name, value := range map[string]*string{"part": &b.part, "scratch": &b.scratch} {
		flags.StringVar(value, name, "", "")
		flags.Lookup(name).Hidden = true
	}
}

func (b *bench) run(ctx context.Context, call *app.Call) error {
	b.Call, b.Threads = call, runtime.GOMAXPROCS(0)
	if b.part != "" {
		return b.Play(ctx, b.part, b.scratch)
	}
	if err := b.prepare(); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "rondo-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	inputs, err := b.inputs(ctx, scratch)
	if err != nil {
		return err
	}
	report, failure := b.Run(ctx, inputs, scratch)
	switch {
	case report.Results == nil:
		return failure
	case b.asJSON:
		return cmp.Or(report.WriteJSON(ctx, call), failure)
	}
	return cmp.Or(report.WriteTable(ctx, call), failure)
}

// prepare checks the flags, and passes them all on to the child processes.
func (b *bench) prepare() error {
	if err := seam.Of(b.Call).CheckTable(b.Call.Flag("output")); err != nil && !b.asJSON {
		return app.Usagef("%w; --json writes one JSON object in place of the table", err)
	}
	if b.GonumLimit < 0 {
		return app.Usagef("--gonum-limit must not be negative")
	}
	if _, err := exec.LookPath(b.GAP); err != nil && b.Call.Given("gap") {
		return app.Usagef("--gap must be the path of GAP's pr program: %w", err)
	}
	if threads, _ := b.flags.GetInt("threads"); threads > 0 {
		b.Threads = threads
	}
	files := b.Call.Args
	b.Command = []string{"bench"}
	b.flags.Visit(func(flag *pflag.Flag) {
		b.Command = append(b.Command, "--"+flag.Name+"="+flag.Value.String())
		if kind, _ := pflag.UnquoteUsage(flag); kind == "FILE" && flag.Name != "output" {
			files = append([]string{flag.Value.String()}, files...)
		}
	})
	for _, path := range files {
		if isStream(path) {
			return app.Usagef("each program reads the inputs anew, but %s can be read only once; save it to a file first", input.Quote(path))
		}
	}
	return nil
}

func isStream(path string) bool {
	info, err := os.Stat(path)
	return path == "-" || path == "/dev/stdin" || err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

// inputs does any downloading now, so that no program's load includes it.
func (b *bench) inputs(ctx context.Context, scratch string) (inputs []contest.Input, err error) {
	if len(b.Call.Args) == 0 {
		return b.defaultInputs(ctx, scratch)
	}
	var graphs []snap.Graph
	for _, arg := range b.Call.Args {
		inputs = append(inputs, contest.Input{Name: arg, Path: arg})
		if name, ok := strings.CutPrefix(arg, input.SNAPPrefix); ok {
			g, err := snap.Find(name)
			if err != nil {
				return nil, app.Usagef("%w", err)
			}
			graphs = append(graphs, g)
		}
	}
	return inputs, b.fetchAll(ctx, graphs)
}

func (b *bench) fetchAll(ctx context.Context, graphs []snap.Graph) error {
	cited := false
	for _, g := range graphs {
		_, downloaded, err := fetchShowingProgress(ctx, b.Call, g)
		if err != nil {
			return err
		}
		if downloaded && !cited {
			fmt.Fprintln(os.Stderr, snap.Citation)
			cited = true
		}
	}
	return nil
}

func (b *bench) defaultInputs(ctx context.Context, scratch string) ([]contest.Input, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	b.Call.Progress(datasets.Progress{Step: "generating"})
	path := filepath.Join(scratch, "rmat16.tsv")
	if _, err := process.Run(ctx, nil, self, "generate", "rmat", "--scale=16", "-o", path); err != nil {
		return nil, err
	}
	inputs := []contest.Input{{Name: "rmat16", Path: path}}
	for _, g := range snap.All() {
		if _, ok := g.Cached(); ok {
			inputs = append(inputs, contest.Input{Name: input.SNAPPrefix + g.Name, Path: input.SNAPPrefix + g.Name})
		}
	}
	return inputs, nil
}
