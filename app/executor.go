package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"runtime/debug"

	"github.com/rondo/rondo/internal/flagvalue"
	"github.com/rondo/rondo/internal/process"
	"github.com/rondo/rondo/iterate"
	"github.com/rondo/rondo/runtime"
)

func (c *Call) addExecutorFlags() {
	if c.uses&KeyValue != 0 {
		c.flags.Var(flagvalue.Size(&c.memory), "memory", "keep the process within this `SIZE`, such as 512MiB, which never changes the result")
	} else if c.uses&(GraphInput|CrawlInput) == 0 {
		return
	}
	c.flags.StringVar(&c.temp, "temp", "", "put temporary files in this `DIR` (default the system's)")
	c.flags.Int64Var(&c.skipBad, "skip-bad", 0, "go on without up to `N` records that fail twice, and report them")
}

const (
	leastMemory = 32 << 20
	// codeBytes is the pages of the program that a job touches, which the collector does not count.
	codeBytes = 13 << 20
)

// prepareExecutor fails before the work, not in the middle of it.
func (c *Call) prepareExecutor() error {
	switch {
	case c.skipBad < 0:
		return Usagef("--skip-bad must not be negative")
	case c.Given("memory") && c.memory < leastMemory:
		return Usagef("--memory %s is too little; the least is %dMiB", c.Flag("memory"), leastMemory>>20)
	case c.memory > 0:
		process.ShedCode()
		debug.SetMemoryLimit(c.heapBytes())
	}
	if c.temp == "" {
		return nil
	}
	if err := os.Mkdir(c.temp, 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("--temp: %w", err)
	}
	file, err := runtime.Folder(c.temp).CreateTemp()
	if err != nil {
		return err
	}
	return file.Close()
}

// heapBytes leaves a margin, since the collector's limit is soft.
func (c *Call) heapBytes() int64 { return (c.memory - codeBytes) / 100 * 85 }

// Executor returns the executor that the flags ask for. It shows its progress,
// and records the counters of its jobs with [Call.Stat].
func (c *Call) Executor() iterate.Executor { return executor{Call: c} }

type executor struct {
	*Call
	// silent is for jobs whose counters would mean nothing to the user.
	silent bool
}

func (e executor) Execute(ctx context.Context, job *runtime.Job) (runtime.Outcome, error) {
	local := runtime.Local{
		Threads: e.threads, Temp: runtime.Folder(e.temp), Observe: e.display.showEvent,
		SkipBad: e.skipBad - e.skipped,
		Skipped: func(fault error) {
			e.skipped++
			e.Warnf("skipped %v", fault)
		},
	}
	if e.silent {
		local.Observe = func(event runtime.Event) {
			event.Counters = nil
			e.display.showEvent(event)
		}
	}
	if e.memory > 0 {
		// The rest is room for garbage, without which the collector would never pause.
		local.Memory = max(e.heapBytes()/2, runtime.LeastMemory)
	}
	outcome, err := local.Execute(ctx, job)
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
