// Package share joins the executor of one process to the cluster around it.
// It is internal so that neither has to keep this seam as it is.
package share

import (
	"context"
	"io"

	"github.com/rondo/rondo/internal/checkpoint"
)

// A Team is the processes that run one job, as one of them sees it. Member 0
// leads: it merges the tallies and runs the driver.
type Team struct {
	Members, Self int
	// Bounds, unless nil, deals the partitions in place of [Bounds].
	Bounds []int
	// Connect opens the standing stream with another member. If any call on it fails, all must.
	Connect func(member int) (io.ReadWriter, error)
	// Fetch reads what another member's [Share.Serve] writes.
	Fetch func(ctx context.Context, member int, request []byte) (io.ReadCloser, error)
}

// Saved is a checkpoint, of which each member of an earlier team wrote a file.
type Saved struct {
	Members int
	Bounds  []int
	Open    func(member int) (*checkpoint.File, error)
}

// A Share is one member's partitions of a job. All members call Start and Run together.
type Share[Outcome any] interface {
	// Start does round 0, and then goes on from the checkpoint, if that has members.
	Start(ctx context.Context, from Saved) error
	// Run does rounds until the job ends, or the leader's rest says so after one.
	Run(ctx context.Context, rest func(round int) bool) (round int, finished bool, err error)
	// Save writes this member's file of a checkpoint.
	Save(ctx context.Context, w io.Writer) error
	// Serve answers another member's Fetch. It may be called at any time after Start has begun.
	Serve(ctx context.Context, request []byte, w io.Writer) error

	// States returns those of the member's partitions.
	States() (first int, states [][]byte)
	// Outcome is for a finished job. It has this member's records and, on the leader, all counters.
	Outcome() Outcome
	Close()
}

// Bounds cuts things into ranges of about equal weight: member m has those from
// bounds[m] up to bounds[m+1]. No range is empty unless there are too few things.
func Bounds(weights []int64, members int) []int {
	var total, below float64
	weigh := func(i int) float64 { return float64(max(weights[i], 1)) }
	for i := range weights {
		total += weigh(i)
	}
	bounds, next := make([]int, members+1), 0
	for m := 1; m <= members; m++ {
		goal := total * float64(m) / float64(members)
		for next < len(weights) && (next == bounds[m-1] || next < len(weights)-(members-m) && below+weigh(next)/2 <= goal) {
			below, next = below+weigh(next), next+1
		}
		bounds[m] = next
	}
	bounds[members] = len(weights)
	return bounds
}
