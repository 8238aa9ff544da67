// Bench times Rondo beside its peers, as whole processes.
//
//	RONDO_DATA=FOLDER go run ./bench -suite NAME -dir WORKDIR
//
// docs/benchmark.md has the suites, their peers and their further flags.
//
// Inputs that WORKDIR lacks are generated there, and kept for the next time.
// The report goes to standard output as Markdown. A missed target is reported;
// a run that fails, or whose answer does not pass its check, makes the benchmark
// fail.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/rondo/rondo/internal/process"
)

type options struct {
	suite, rondo, dir, json string
	runs, threads, pages    int
	gap                     string      // for the suites that it takes part in
	untidy                  string      // for the formats suite
	text, textbook          string      // for the text suite
	site                    string      // for the crawl suite
	only, plot              string      // for the suites with many cases
	cap                     process.Cap // for the peers suite
	python                  string      // for the kmeans and peers suites
}

func main() {
	var o options
	names := strings.Join(slices.Sorted(maps.Keys(suites())), ", ")
	flag.StringVar(&o.suite, "suite", "pagerank", "`name` of the suite to run: "+names)
	flag.StringVar(&o.dir, "dir", "", "`folder` for the generated inputs (required)")
	flag.StringVar(&o.rondo, "rondo", "", "`path` of the rondo to time (default: build ./cmd/rondo)")
	flag.StringVar(&o.json, "json", "", "also write every measurement to this `file`")
	flag.IntVar(&o.runs, "runs", 5, "runs of each program on each input")
	flag.IntVar(&o.threads, "threads", runtime.GOMAXPROCS(0), "threads for each program that can use several")
	flag.StringVar(&o.gap, "gap", "", "pagerank, peers, graph and cluster suites: `path` of GAP's pr program (required)")
	flag.StringVar(&o.untidy, "untidy", "", "formats suite: only write the untidy copy with this `name`, such as "+sparseInput)
	flag.StringVar(&o.text, "text", "", "text suite: use this `file` in place of the generated text")
	flag.StringVar(&o.textbook, "textbook", "", "text suite: `path` of the example to time (default: build ./examples/textbook)")
	flag.StringVar(&o.site, "site", "", "crawl and sites suites: `folder` of HTML in UTF-8 to copy into the WARC (required until -dir has that)")
	flag.StringVar(&o.python, "python", "python3", "kmeans and peers suites: `path` of a Python that has the peers")
	flag.StringVar(&o.only, "only", "", "sites, solvers and peers suites: run only the cases or graphs whose names hold this `text`")
	flag.StringVar(&o.plot, "plot", "", "sites and peers suites: draw the plot in this SVG `file`")
	flag.IntVar(&o.pages, "pages", 1_000_000, "table suite: the `number` of pages in the crawl")
	flag.DurationVar(&o.cap.Time, "cap-time", 2*time.Minute, "peers suite: end a peer after this `time`")
	capMiB := flag.Int64("cap-memory", 6<<10, "peers suite: end a peer that holds more `MiB`")
	flag.Parse()
	o.cap.Bytes = *capMiB * mib
	if o.dir == "" || suites()[o.suite] == nil || o.runs < 1 || o.threads < 1 || flag.NArg() > 0 {
		note("bench: give -dir, and only flags; -suite is one of %s; -runs and -threads must be at least 1", names)
		flag.Usage()
		os.Exit(2)
	}
	if err := run(o); err != nil {
		note("bench: %v", err)
		os.Exit(1)
	}
}

func run(o options) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if o.untidy != "" {
		return writeUntidyInput(ctx, o.dir, o.untidy)
	}
	w, err := openWorkspace(ctx, o)
	if err != nil {
		return err
	}
	defer os.RemoveAll(w.scratch)
	found, err := suites()[o.suite](ctx, w)
	if err != nil {
		return err
	}
	r := newReport(w, found)
	_, err = fmt.Print(r.markdown())
	if o.json != "" {
		err = errors.Join(err, r.writeJSON(o.json))
	}
	return err
}

// note tells the person waiting what is going on.
func note(format string, args ...any) {
	fmt.Fprintf(os.Stderr, format+"\n", args...)
}
