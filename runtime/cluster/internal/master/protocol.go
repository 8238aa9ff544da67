// Package master is the Temporal workflow of one submitted program, and what it
// says to workers. It sees numbers and names only: all data lies in the store or on
// the workers. Its code never changes under a running job, since each build has
// task queues of its own.
package master

import (
	"fmt"
	"strings"
	"time"

	"github.com/rondo/rondo/internal/layout"
)

// Names in Temporal.
const (
	Workflow = "rondo"
	// Serve is the activity that lasts as long as a worker has a seat. Its argument is the seat's number.
	Serve = "serve"
	// News is the signal by which a worker sends its [Member].
	News = "news"
	// Crash is the type of Serve's error for a program that has died.
	Crash = "crash"

	// These are for a job over sites: queries for [State.Request] and for all members, and a signal with the cause of its end.
	RequestQuery = "request"
	RosterQuery  = "roster"
	GiveUp       = "give-up"
)

// The phases of a step. Load and Rounds run in legs, and the others in units.
const (
	Sample = "sample"
	Push   = "push"
	Map    = "map"
	Reduce = "reduce"
	// Fold is a site's own reduce, and Merge is the real one that follows.
	Fold   = "fold"
	Merge  = "merge"
	Load   = "load"
	Rounds = "rounds"
)

// Anywhere is the site of a unit that any may run.
const Anywhere = -1

// The activities on a seat's own queue take an [Order], and give a [Reply].
const (
	// Advance runs the program up to a job, and plans that; or to its end.
	Advance = "advance"
	// Unit runs some tasks of a key/value job.
	Unit = "unit"
	// Leg runs a member's partitions up to the next checkpoint.
	Leg = "leg"
	// Rest asks a leg's leader for that checkpoint now.
	Rest = "rest"
	// Settle merges the winners' reports, and runs any driver that is due.
	Settle = "settle"
	// Publish copies outputs to their places in the store.
	Publish = "publish"
)

// Queue is where a build's workers take workflow tasks.
func Queue(build string) string { return "rondo-" + build }

// SeatsQueue is where idle workers take seats. Those of no site give "".
func SeatsQueue(queue, site string) string { return strings.TrimSuffix(queue+"-seats-"+site, "-") }

// SeatQueue is one worker's own, for one job.
func SeatQueue(id string, seat int) string { return fmt.Sprintf("rondo-job-%s-seat-%d", id, seat) }

// State is the workflow's argument. It is all that lasts when the history starts anew.
type State struct {
	// Timeout is how long a worker may be silent.
	Timeout    time.Duration
	MaxWorkers int
	NoBackups  bool
	// Sites is nil for a job on one cluster. Output is the one where it ends, and Request is for their workers.
	Sites   []string `json:",omitempty"`
	Output  int      `json:",omitempty"`
	Request []byte   `json:",omitempty"`

	// Job counts the program's jobs that have ended, and Previous is the attempt that settled the last.
	Job, Previous int
	// Loop is the job at hand, if it is one, and Saved has the attempts that wrote its checkpoint.
	Loop  *Plan `json:",omitempty"`
	Saved []int
	// Serial is the last number given to a seat or an attempt.
	Serial  int
	Faults  Faults
	Account Account
}

// A Member is a worker in a seat.
type Member struct {
	Seat int
	Name string
	// Address is empty until it is ready for work.
	Address string `json:",omitempty"`
	// Slots is 0 for one that only serves its site's files.
	Slots   int  `json:",omitempty"`
	Leaving bool `json:",omitempty"`
	// Suspect says that it has failed before, so that it now gets some patience.
	Suspect bool `json:",omitempty"`
}

// An Order is one attempt at some work. What it writes to the store is named by that number.
type Order struct {
	Attempt       int
	Job, Previous int
	// Shape is the plan's, for a worker to check that it has come to the same job.
	Shape   string   `json:",omitempty"`
	Members []Member `json:",omitempty"`

	// After is the attempt that planned the phase, or that wrote the outputs.
	Phase string `json:",omitempty"`
	After int    `json:",omitempty"`
	// Unit has the tasks from First up to End.
	Unit, First, End int `json:",omitempty"`
	// Sources has the seat that holds each unit of the stage before.
	Sources []int `json:",omitempty"`
	// Winners are the attempts whose reports count, in order.
	Winners []int `json:",omitempty"`

	// Team stays the same from leg to leg while the members keep their partitions.
	Team int `json:",omitempty"`
	// Saved is the checkpoint to start from, and Stale are attempts that no one will read again.
	Saved, Stale []int `json:",omitempty"`
	// Leader is the attempt that is to rest.
	Leader int `json:",omitempty"`

	Account *Account `json:",omitempty"`
	Outputs []Output `json:",omitempty"`
}

// A Reply ends an attempt.
type Reply struct {
	// Blame is the seat of a peer that could not be reached, and Cause says why.
	Blame int    `json:",omitempty"`
	Cause string `json:",omitempty"`
	// Abandoned says that the attempt gave up because another had.
	Abandoned bool `json:",omitempty"`
	// Failed says that the job's own code failed. The attempt's report has the error.
	Failed bool `json:",omitempty"`
	// Finished says that the job's last round has been run.
	Finished bool `json:",omitempty"`

	Plan   *Plan   `json:",omitempty"`
	Ending *Ending `json:",omitempty"`
	Usage  Usage

	Choice *layout.Choice `json:",omitempty"`
	// Moved has the bytes that the worker has read from each site since its last reply.
	Moved []int64 `json:",omitempty"`
}

// A Plan describes one phase.
type Plan struct {
	Shape, Phase string
	After        int
	// Partitions is the most members that a loop can use, and Seats, unless empty, the most from each site.
	Partitions int   `json:",omitempty"`
	Seats      []int `json:",omitempty"`
	// Bounds cuts a stage's tasks into units, and Holders has the seat with each unit's input, or 0.
	Bounds, Holders []int `json:",omitempty"`
	// Sites has that of each unit.
	Sites []int `json:",omitempty"`
	// Shuffles says that the units' output stays on the workers, for a further stage.
	Shuffles bool `json:",omitempty"`
}

// An Ending is what the program left.
type Ending struct {
	Code int
	// Messages are the last that it printed. Any before them are an output.
	Messages []byte
	Outputs  []Output
}

// An Output is a file or a folder that the program wrote.
type Output struct {
	// Key is its place in the job's folder. It goes to the key To, or else to the submitter's Path, or else to standard output.
	Key    string
	To     []byte `json:",omitempty"`
	Path   []byte `json:",omitempty"`
	Folder bool   `json:",omitempty"`
	// Messages says that it goes to standard error.
	Messages bool `json:",omitempty"`
}
