package app

import (
	"context"
	"errors"
	"fmt"
	goruntime "runtime"
	"runtime/debug"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/paged"
	"github.com/rondo/rondo/internal/process"
	"github.com/rondo/rondo/runtime"
)

const (
	mib = 1 << 20
	// leastMemory covers start-up, in which the cluster's libraries touch much of the program's file.
	leastMemory = 48 * mib
	// codeBytes is the pages of the program that a job touches, which the collector does not count.
	codeBytes = 23 * mib
	// dataPercent of the rest leaves a margin, since the collector's limit is soft.
	dataPercent = 85
	// With this much, a key/value job has all that it can use.
	ampleMemory = 4 << 30
)

func (c *Call) limitMemory() error {
	switch {
	case !c.uses.hasMemory():
		return nil
	case !c.Given("memory"):
		if c.memory = machineMemory(); c.memory == 0 {
			return nil
		}
	case c.memory < leastMemory:
		return tooLittleMemory(c.Flag("memory"))
	default:
		process.ShedCode()
	}
	heap := c.dataBytes()
	if c.uses&(GraphInput|PointsInput) != 0 {
		heap = max(heap/2, min(heap, c.memory-codeBytes-paged.Window))
	}
	debug.SetMemoryLimit(min(heap, debug.SetMemoryLimit(-1)))
	return nil
}

func tooLittleMemory(given string) error {
	return Usagef("--memory %s is too little; the least is %dMiB", given, leastMemory/mib)
}

// machineMemory returns 0 if the system does not say.
func machineMemory() int64 {
	total, _ := memlimit.FromSystem()
	allowed := total / 8 * 7 // the system needs some too
	if limit, err := memlimit.FromCgroup(); err == nil {
		allowed = min(allowed, limit)
	}
	if allowed == 0 {
		return 0
	}
	return max(int64(allowed), leastMemory)
}

func (c *Call) dataBytes() int64 { return max(0, c.memory-codeBytes) / 100 * dataPercent }

func (c *Call) budget(nodeBytes int64) graph.Budget {
	return graph.Budget{Memory: c.dataBytes(), Temp: c.temp, NodeBytes: nodeBytes}
}

// executeWithin gives a job what the heap leaves of the memory.
func (c *Call) executeWithin(ctx context.Context, local runtime.Local, job *runtime.Job) (runtime.Outcome, error) {
	if job.Collect == nil && (c.Given("memory") || c.memory > 0 && c.memory < ampleMemory) {
		// The rest is room for garbage, without which the collector would never pause.
		local.Memory = max(c.dataBytes()/2, runtime.LeastMemory)
	}
	if job.Collect == nil || c.memory == 0 {
		return c.execute(ctx, local, job)
	}
	held, wanted := heapInUse(), job.ResultBytes
	for _, p := range job.Partitions {
		if wanted += int64(p.StateBytes + 2*p.MessageBytes); p.Pages != nil {
			wanted += p.Pages.Size()
		}
	}
	if 4*(held+wanted) > c.dataBytes() {
		// The collector does not see mapped pages, so garbage must stay within the margin.
		debug.FreeOSMemory()
		held = heapInUse()
		defer debug.SetGCPercent(debug.SetGCPercent((100 - dataPercent) / 3))
		defer debug.FreeOSMemory()
	}
	local.Memory = max(1, c.dataBytes()-held)
	outcome, err := c.execute(ctx, local, job)
	if short := new(runtime.MemoryError); errors.As(err, &short) {
		short.Least += held
	}
	return outcome, err
}

func heapInUse() int64 {
	var stats goruntime.MemStats
	goruntime.ReadMemStats(&stats)
	return int64(stats.HeapInuse)
}

// explainMemory puts a refusal in the terms of --memory.
func (c *Call) explainMemory(err error) error {
	short := new(paged.MemoryError)
	if !errors.As(err, &short) {
		return err
	}
	// What stays on the heap grows a little with the budget.
	least := (short.Least+short.Least/8)/dataPercent*100 + codeBytes + 2*mib
	has := "--memory " + c.Flag("memory")
	if !c.Given("memory") {
		has = fmt.Sprintf("the %dMiB that this machine allows", c.memory/mib)
	}
	return fmt.Errorf("%s is too little for %s; the least that would do is --memory %dMiB", has, short.What, least/mib+1)
}
