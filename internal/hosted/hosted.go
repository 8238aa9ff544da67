// Package hosted is what package app, which has a program's flags, and package
// cluster, which runs the program on workers, say to each other.
package hosted

import (
	"context"
	"time"

	"github.com/rondo/rondo/internal/checkpoint"
	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/layout"
)

// A Job is one run of this program.
type Job struct {
	// Command is for listings, and Args is the whole command line but the program's name.
	Command string
	Args    []string
	// Inputs and Outputs are paths or URLs, as the program names them. It can read no other.
	Inputs, Outputs []string

	Terms
	// MaxWorkers, unless 0, leaves the others free.
	MaxWorkers int
	NoBackups  bool
	// Timeout is how long a worker may be silent, and 0 is [DefaultTimeout].
	Timeout time.Duration
}

// DefaultTimeout leaves time to notice a dead worker within 30 s, even if it was the master's host.
const DefaultTimeout = 15 * time.Second

// Terms are the part of a job that its program sees on each worker.
type Terms struct {
	// Threads and Memory, unless 0, are the most for each worker.
	Threads int
	Memory  int64
	// These say which of the submitter's streams is a terminal.
	OutputOnTerminal, MessagesOnTerminal bool
	// Layout is nil for a job on one cluster. Otherwise the job's store is that of its output's site.
	Layout *layout.Layout
}

// A Replica is a program's way to the cluster, inside a worker. The types are those of package runtime.
type Replica[Local, Job, Outcome any] interface {
	// Terms has the threads and the memory that this worker allows.
	Terms() Terms
	// Temp is the worker's folder for temporary files.
	Temp() string
	CheckInputs(ctx context.Context) error

	Execute(ctx context.Context, local Local, every checkpoint.Interval, job *Job) (Outcome, error)
	Once(ctx context.Context, what Making, write func(ctx context.Context, path string) (note []byte, err error)) (files.System, []byte, error)
	Place(output string) (path string, err error)

	Show(step string, done float64, note string)
	// Shares and Across are for --stats.
	Shares() (workers, counts any)
	Across() (first layout.Choice, all []layout.Choice, phases map[string]float64, links []layout.Link)
}

// A Making is something that one worker makes for all.
type Making struct {
	Name string
	// Reads has the inputs that it needs, and IsPart says that those are one site's share of more.
	Reads  []string
	IsPart bool
}
