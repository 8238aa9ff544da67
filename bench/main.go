// Bench times Rondo beside the GAP Benchmark Suite, as whole processes.
//
//	RONDO_DATA=FOLDER go run ./bench -gap PATH -dir WORKDIR
//
// PATH is GAP's pr program. Inputs that WORKDIR lacks are generated there, about
// 13 GB in all, and kept for the next time. The report goes to standard output
// as Markdown. A missed target is reported; a run that fails, or whose answer
// is not proven to the tolerance, makes the benchmark fail.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"runtime"
)

type options struct {
	gap, rondo, dir, json string
	runs, threads         int
	untidy                string
}

func main() {
	var o options
	flag.StringVar(&o.gap, "gap", "", "`path` of GAP's pr program (required)")
	flag.StringVar(&o.dir, "dir", "", "`folder` for the generated inputs (required)")
	flag.StringVar(&o.rondo, "rondo", "", "`path` of the rondo to time (default: build ./cmd/rondo)")
	flag.StringVar(&o.json, "json", "", "also write every measurement to this `file`")
	flag.IntVar(&o.runs, "runs", 5, "runs of each program on each input")
	flag.IntVar(&o.threads, "threads", runtime.GOMAXPROCS(0), "threads for both programs")
	flag.StringVar(&o.untidy, "untidy", "", "only write the untidy copy with this `name`, such as "+sparseInput)
	flag.Parse()
	if o.dir == "" || (o.gap == "" && o.untidy == "") || o.runs < 1 || o.threads < 1 || flag.NArg() > 0 {
		fmt.Fprintln(os.Stderr, "bench: give -gap and -dir, and no other arguments; -runs and -threads must be at least 1")
		flag.Usage()
		os.Exit(2)
	}
	if err := run(o); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(o options) error {
	if o.untidy != "" {
		return writeUntidyInput(o.dir, o.untidy)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	w, err := prepare(ctx, o)
	if err != nil {
		return err
	}
	inputs, err := measurePageRank(ctx, w, o.runs)
	if err != nil {
		return err
	}
	r := report{Machine: describeMachine(), Threads: o.threads, Runs: o.runs, PageRank: inputs}
	_, err = fmt.Print(r.markdown())
	if o.json != "" {
		err = errors.Join(err, writeJSON(o.json, r))
	}
	return err
}

func writeJSON(path string, r report) error {
	text, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(path, append(text, '\n'), 0o644)
}

// note tells the person waiting what is going on.
func note(format string, args ...any) {
	fmt.Fprintf(os.Stderr, format+"\n", args...)
}
