package replica

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/rondo/rondo/internal/checkpoint"
	"github.com/rondo/rondo/internal/seam"
	"github.com/rondo/rondo/internal/shuffle"
	"github.com/rondo/rondo/runtime"
)

// keep writes an attempt's part of a job's output to the store, so that it stands
// if this worker dies. A copy stays here, for the tasks of the next job.
func (a *attempt) keep(out runtime.Output) ([]place, error) {
	b, sizes := a.shelf().newBundle(), out.Sizes()
	a.step.mu.Lock()
	if a.step.kept == nil {
		a.step.kept = map[int]*bundle{}
	}
	a.step.kept[a.Attempt] = b
	a.step.mu.Unlock()

	places, empty := make([]place, len(sizes)), true
	for task, size := range sizes {
		if err := b.add(a.ctx, out, task, task+1); err != nil {
			return nil, err
		}
		if len(b.lists[task]) > 0 {
			places[task], empty = place{a.Attempt, task, a.setup.Seat, size}, false
		}
	}
	if empty {
		return places, nil
	}
	return places, a.setup.Dir.PutParts(a.ctx, a.key(a.Attempt, recordsFile), func(w *checkpoint.Writer) error {
		for _, runs := range b.lists {
			if err := cmp.Or(a.shelf().write(a.ctx, w, runs, runtime.Range{}), w.EndPart()); err != nil {
				return err
			}
		}
		return nil
	})
}

// An output is a job's records. A task's are fetched from the store when they are first read.
type output struct {
	seam.Seal
	*Replica
	tasks []place
	lists []list

	mu      sync.Mutex
	bundles []*bundle
}

type list struct {
	sync.Mutex
	// runs is nil until they are at hand.
	runs []shuffle.Run
}

// newOutput takes over what this worker's attempts have kept, and drops what the losers have.
func (r *Replica) newOutput(tasks []place, kept map[int]*bundle) *output {
	o := &output{Replica: r, tasks: tasks, lists: make([]list, len(tasks))}
	won := map[int]bool{}
	for task, at := range tasks {
		if b := kept[at.Attempt]; b != nil {
			o.lists[task].runs, won[at.Attempt] = b.lists[at.Part], true
		}
	}
	for attempt, b := range kept {
		if won[attempt] {
			o.bundles = append(o.bundles, b)
		} else {
			b.close()
		}
	}
	return o
}

func (o *output) Sizes() []int64 {
	sizes := make([]int64, len(o.tasks))
	for task, at := range o.tasks {
		sizes[task] = at.Bytes
	}
	return sizes
}

func (o *output) Read(ctx context.Context, first, end int, keys runtime.Range) (runtime.Cursor, error) {
	runs, err := o.runsOf(ctx, first, end)
	if err != nil {
		return nil, err
	}
	return o.shelf().merge(ctx, runs, keys)
}

func (o *output) ReadAll(ctx context.Context) (runtime.Cursor, error) {
	return o.Read(ctx, 0, len(o.tasks), runtime.Range{})
}

func (o *output) runsOf(ctx context.Context, first, end int) (runs []shuffle.Run, _ error) {
	for first < end {
		next := first + 1
		for next < end && o.tasks[next].Attempt == o.tasks[first].Attempt {
			next++
		}
		more, err := o.runsInFile(ctx, first, next)
		if err != nil {
			return nil, err
		}
		runs, first = append(runs, more...), next
	}
	return runs, nil
}

func (o *output) runsInFile(ctx context.Context, first, end int) (runs []shuffle.Run, _ error) {
	var missing []int
	for task := first; task < end; task++ {
		o.lists[task].Lock()
		defer o.lists[task].Unlock()
		if o.lists[task].runs == nil && o.tasks[task].Attempt != 0 {
			missing = append(missing, task)
		}
	}
	if len(missing) > 0 {
		if err := o.fetch(ctx, missing); err != nil {
			return nil, err
		}
	}
	for task := first; task < end; task++ {
		runs = append(runs, o.lists[task].runs...)
	}
	return runs, nil
}

func (o *output) fetch(ctx context.Context, tasks []int) error {
	first, last := o.tasks[tasks[0]], o.tasks[tasks[len(tasks)-1]]
	if began := time.Now(); o.siteOf(first.Attempt) != o.site() {
		defer func() { o.gathering.Add(int64(time.Since(began))) }()
	}
	file, err := o.openParts(ctx, first.Attempt, recordsFile)
	if err != nil {
		return err
	}
	defer file.Close()
	file.expect(first.Part, last.Part)
	b := o.shelf().newBundle()
	o.mu.Lock()
	o.bundles = append(o.bundles, b)
	o.mu.Unlock()
	for _, task := range tasks {
		part := file.Part(o.tasks[task].Part)
		runs, err := b.read(part)
		if err = cmp.Or(err, part.End()); err != nil {
			return file.blame(err)
		}
		o.lists[task].runs = runs
	}
	return nil
}

func (o *output) Close() {
	for _, b := range o.bundles {
		b.close()
	}
	o.bundles = nil
}
