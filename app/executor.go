package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"

	"github.com/rondo/rondo/internal/flagvalue"
	"github.com/rondo/rondo/iterate"
	"github.com/rondo/rondo/runtime"
)

func (f Feature) hasMemory() bool { return f&(KeyValue|GraphInput|CrawlInput|PointsInput) != 0 }

func (c *Call) addExecutorFlags() {
	if !c.uses.hasMemory() {
		return
	}
	c.flags.Var(flagvalue.Size(&c.memory), "memory", "keep the process within this `SIZE`, such as 512MiB, which never changes the result (default what the machine allows)")
	c.flags.StringVar(&c.temp, "temp", "", "put temporary files in this `DIR` (default the system's)")
	if c.uses&(KeyValue|GraphInput|CrawlInput) != 0 {
		c.flags.Int64Var(&c.skipBad, "skip-bad", 0, "go on without up to `N` records that fail twice, and report them")
	}
}

// prepareExecutor fails before the work, not in the middle of it.
func (c *Call) prepareExecutor() error {
	if c.skipBad < 0 {
		return Usagef("--skip-bad must not be negative")
	}
	if err := c.limitMemory(); err != nil {
		return err
	}
	return prepareTemp(c.temp)
}

func prepareTemp(dir string) error {
	if dir == "" {
		return nil
	}
	if err := os.Mkdir(dir, 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("--temp: %w", err)
	}
	file, err := runtime.Folder(dir).CreateTemp()
	if err != nil {
		return err
	}
	return file.Close()
}

// Executor returns the executor that the flags ask for: this machine's, or a cluster's. It shows its progress,
// and records the counters of its jobs with [Call.Stat].
func (c *Call) Executor() iterate.Executor { return executor{Call: c} }

type executor struct {
	*Call
	silent bool
}

func (e executor) Execute(ctx context.Context, job *runtime.Job) (runtime.Outcome, error) {
	if err := e.scout(); err != nil {
		return runtime.Outcome{}, err
	}
	local := runtime.Local{
		Threads: e.threads, Temp: runtime.Folder(e.temp), Observe: e.display.showEvent,
		SkipBad: e.skipBad - e.skipped,
		Skipped: func(fault error) {
			e.skipped++
			e.Warnf("skipped %v", fault)
		},
	}
	if e.silent {
		local.Observe = e.showSilently
	} else {
		defer e.keep(ctx, &local, job)()
	}
	if !e.display.enabled {
		local.Observe = nil // an event would cost more than a sparse round
	}
	skippedBefore := e.skipped
	outcome, err := e.executeWithin(ctx, local, job)
	e.skipped = max(e.skipped, skippedBefore+outcome.Counters["skipped_records"]) // with those before a resume
	if errors.Is(err, runtime.ErrBadRecord) && e.skipBad > 0 {
		err = fmt.Errorf("%w\nthere are more bad records than --skip-bad allows", err)
	} else if errors.Is(err, runtime.ErrBadRecord) {
		err = fmt.Errorf("%w\nto go on without up to N such records, give --skip-bad N", err)
	}
	if len(outcome.Counters) > 0 && !e.silent {
		e.Summaryf("%s: %s", cmp.Or(job.Name, "job"), describeCounters(outcome.Counters))
		sums := maps.Clone(outcome.Counters)
		for name, n := range e.counters {
			sums[name] += n
		}
		e.counters = sums
		e.Stat("counters", sums)
	}
	return outcome, err
}

func (c *Call) execute(ctx context.Context, local runtime.Local, job *runtime.Job) (runtime.Outcome, error) {
	if c.cluster.role == replica {
		return c.cluster.replica.Execute(ctx, local, c.checkpoints.interval, job)
	}
	return local.Execute(ctx, job)
}

// showSilently is for jobs whose counters would mean nothing to the user.
func (c *Call) showSilently(event runtime.Event) {
	event.Counters = nil
	c.display.showEvent(event)
}
