package app

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	goruntime "runtime"
	"time"

	"github.com/spf13/pflag"

	"github.com/rondo/rondo/crawl"
	"github.com/rondo/rondo/crawl/table"
	"github.com/rondo/rondo/datasets"
	"github.com/rondo/rondo/iterate"
)

// A Call is one run of a command. Its methods are for one goroutine.
type Call struct {
	hidden

	// Args are the arguments that are not flags.
	Args []string

	program, command string
	uses             Feature
	flags            *pflag.FlagSet
	ownFlags         []*pflag.Flag

	threads           int
	quiet             bool
	input             datasets.Options
	crawl             crawl.Options
	at                time.Time
	pointColumns      []string
	output, statsPath string
	furtherOutputs    []string
	memory, skipBad   int64
	temp              string

	checkpoints checkpoints
	cluster     onCluster
	sites       overSites

	// inputs are those that the command has asked for.
	inputs     []string
	needs      Needs
	keepsLinks bool
	keptLinks  *crawl.Links
	table      *table.Table
	// summarises says that a person reads standard error.
	summarises bool
	summary    datasets.Summary
	stats      map[string]any
	counters   map[string]int64
	skipped    int64
	display    display
}

const maxThreads = 4096

func (c *Call) addFlags() {
	c.flags.VisitAll(func(flag *pflag.Flag) { c.ownFlags = append(c.ownFlags, flag) })
	c.addCheckpointFlags()
	if c.uses&(Output|GraphOutput) != 0 {
		c.flags.StringVarP(&c.output, "output", "o", "", "write to this `FILE`, not to standard output")
	}
	if c.uses&Stats != 0 {
		c.flags.StringVar(&c.statsPath, "stats", "", "write counts and times to this `FILE`, as JSON")
	}
	if c.uses&(GraphInput|CrawlInput) != 0 {
		c.addInputFlags()
	}
	if c.uses&PointsInput != 0 {
		c.addPointsFlags()
	}
	c.addExecutorFlags()
	c.flags.IntVar(&c.threads, "threads", 0, "use `N` threads, which never changes the result (default all cores)")
	c.flags.BoolVarP(&c.quiet, "quiet", "q", false, "show no progress and no summary")
	c.addClusterFlags()
}

// run takes nil for a process that is in no worker.
func (c *Call) run(ctx context.Context, in host, work func(context.Context, *Call) error) error {
	if c.threads < 0 || c.threads > maxThreads {
		return Usagef("--threads must be from 1 to %d, or 0 for all cores", maxThreads)
	}
	if err := c.takeRole(ctx, in); err != nil {
		return err
	}
	if c.threads > 0 && c.threads < goruntime.GOMAXPROCS(0) {
		goruntime.GOMAXPROCS(c.threads) // so that the collector keeps to them too
	}
	if err := c.checkOutputs(); err != nil {
		return err
	}
	if err := c.prepareExecutor(); err != nil {
		return err
	}
	c.stats = map[string]any{}
	c.summarises = !c.quiet && (isTerminal(os.Stderr) || in != nil && in.Terms().MessagesOnTerminal)
	c.display.enabled = c.summarises || in != nil
	defer c.display.clear()
	defer c.closeTable()
	if err := c.checkCheckpoints(); err != nil {
		return err
	} else if c.cluster.role == submitter {
		return c.submit(ctx, work)
	}

	around := c.withCheckpoints
	if c.sites.layout != nil {
		around = c.runOverSites
	}
	err := c.explainMemory(around(ctx, work))
	if c.statsPath == "" || err != nil && !errors.Is(err, iterate.ErrNotConverged) {
		return err
	}
	c.statWorkers()
	if err := c.WriteFile(ctx, c.statsPath, c.writeStats); err != nil {
		return err
	}
	return err
}

// Given reports whether the command line has a flag, named without its dashes.
func (c *Call) Given(flag string) bool { return c.flags.Changed(flag) }

// Flag returns the value of a flag as text, or "" if the command has no such flag.
func (c *Call) Flag(name string) string {
	if flag := c.flags.Lookup(name); flag != nil {
		return flag.Value.String()
	}
	return ""
}

// Stat records a figure. They go to the --stats file once the command has its results.
func (c *Call) Stat(name string, value any) { c.stats[name] = value }

func (c *Call) writeStats(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(c.stats)
}
