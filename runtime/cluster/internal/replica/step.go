package replica

import (
	"cmp"
	"context"
	"fmt"
	"hash/fnv"
	"slices"
	"sync"

	"github.com/rondo/rondo/internal/checkpoint"
	"github.com/rondo/rondo/internal/hosted"
	"github.com/rondo/rondo/runtime"
	"github.com/rondo/rondo/runtime/cluster/internal/peer"
)

// A step is a place where the program halts: a job, something to make once, or its end.
type step struct {
	number int
	shape  string
	resume chan report

	job   *runtime.Job
	local runtime.Local
	every checkpoint.Interval
	hosted.Making
	make func(ctx context.Context, path string) (note []byte, err error)
	code int

	// ctx is the program's, and ends as that goes on.
	ctx    context.Context
	cancel context.CancelCauseFunc
	// inside is held for reading by all who use the step.
	inside sync.RWMutex

	mu sync.Mutex
	// sent has the output of each map unit that ran here, and kept has each attempt's part of the job's.
	sent map[int]*bundle
	kept map[int]*bundle
	// replaced is what has been in sent, and may still have a reader.
	replaced []*bundle

	// leg is held by the one leg that runs, and resident is the team whose partitions are in memory.
	leg      sync.Mutex
	resident *team
}

// enter keeps the program from going on, until exit.
func (s *step) enter() bool { return s.inside.TryRLock() }

func (s *step) exit() { s.inside.RUnlock() }

// leave ends all attempts, since what they use is about to go. No one can enter again.
func (s *step) leave() {
	s.cancel(peer.ErrAbandoned)
	s.inside.Lock()
	s.evict()
	for _, b := range s.sent {
		b.close()
	}
	for _, b := range s.replaced {
		b.close()
	}
}

func (s *step) name() string { return cmp.Or(s.job.Name, "job") }

// shapeOf tells a job from most others, to catch a program that takes another course on one worker.
func shapeOf(job *runtime.Job) string {
	hash := fnv.New32a()
	fmt.Fprint(hash, len(job.Global), len(job.Setup))
	for _, p := range job.Partitions {
		fmt.Fprintln(hash, p.StateBytes, p.MessageBytes, p.Work)
	}
	for _, stage := range slices.Concat(job.Setup, job.Round) {
		fmt.Fprintln(hash, stage.Splits, stage.Lists, stage.TallyBytes)
	}
	return fmt.Sprintf("the job %+.40q (%08x)", job.Name, hash.Sum32())
}

// guarded runs some of the job's own code as tasks, so that an error or a panic reads as it does on one machine.
func (s *step) guarded(ctx context.Context, tasks int, do func(ctx context.Context, task int) error) error {
	run := func(ctx context.Context, task *runtime.Task) error { return do(ctx, task.Partition) }
	job := &runtime.Job{Name: s.job.Name, Setup: []runtime.Stage{{Splits: make([]int64, tasks), Run: run}}}
	_, err := runtime.Local{Threads: s.local.Threads}.Execute(ctx, job)
	return err
}

// aligned copies bytes to a multiple of 8, where the allocator puts anything of 16 bytes or more.
func aligned(bytes []byte) []byte { return append(make([]byte, 0, len(bytes)+16), bytes...) }
