package runtime

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"
)

// An Executor runs jobs. One of your own can wrap another, to watch or to change a job.
type Executor interface {
	// Execute returns when the job's driver has stopped it and all of its state
	// has been collected, or when the job has failed or ctx has ended.
	Execute(ctx context.Context, job *Job) (Outcome, error)
}

// A Job describes a computation. Executors do not change it. Every buffer that
// they lend to it starts at a multiple of 8 bytes.
type Job struct {
	// Name appears in progress reports and errors.
	Name       string
	Partitions []Partition
	// Global is the first global value. Its size never changes.
	Global []byte
	// ScratchBytes is the working room that a task needs.
	ScratchBytes int

	// Load, unless nil, makes ready what the tasks of the partitions from first up to
	// end read. It comes before them, and may set those partitions' Pages and raise
	// ScratchBytes. A later call takes the place of an earlier one.
	Load func(ctx context.Context, first, end int) error
	// Route, unless nil, yields all that a partition's tasks read of other partitions'
	// messages, as numbers of slots in the vector. Only those then cross a network.
	Route func(partition int) iter.Seq[[]uint32]
	// SlotBytes is the size of such a slot.
	SlotBytes int

	// Setup runs once, as round 0. It starts on zeroed state, with no messages to read.
	Setup []Stage
	// Round repeats until the job stops. Without it, the job ends after Setup.
	Round []Stage

	// Collect, unless nil, is then given each partition's state. Calls may
	// overlap, and must copy what they keep.
	Collect func(partition int, global, state []byte) error
	// ResultBytes is how much Collect keeps in all.
	ResultBytes int64
	// Progress, unless nil, says how far the job has come.
	Progress func(global []byte) Progress

	Identity Identity
}

// A Partition is the unit of work and of placement.
type Partition struct {
	StateBytes int
	// MessageBytes is the size of its part of the message vector, in which the
	// partitions' parts follow one another.
	MessageBytes int
	// Work is the cost of its tasks, in any unit that all partitions share.
	Work int64
	// Pages, unless nil, is the data on disk that its tasks read.
	Pages Pages
	// File, unless empty, is the input that its FileBytes of data came from, so that it can stay in that site.
	File      string
	FileBytes int64
}

// Pages are data that never changes, and that comes into memory as it is touched.
// An executor that is short of memory keeps some partitions', and streams the rest.
type Pages interface {
	// Size returns their bytes.
	Size() int64
	// Fetch says that they will be needed soon. It does not wait.
	Fetch()
	// Drop takes them out of memory.
	Drop()
}

// A Stage is one task for each partition, and then the driver.
type Stage struct {
	// Name, such as "map", is for a stage that takes long enough to report on its way.
	Name string
	// Splits, unless empty, gives the stage a task for each piece of input, in
	// place of the partitions. It has their sizes, and 0 for one that is not
	// known. Such tasks have no State, Outbox or lists from before.
	Splits []int64
	// Origins, unless empty, says for each split where it came from, so that its task can run there.
	Origins []Origin
	// Lists is how many of each task's first lists the stage writes anew.
	Lists int
	// TallyBytes is the size of a task's tally. UsualTallyBytes, unless 0, is how much of it is not zero in most rounds.
	TallyBytes, UsualTallyBytes int
	// Sparse, unless nil, says whether the stage is sparse this time. Then only a
	// partition that has mail, or is awake, has a task, and the others' tallies are
	// zero. Its tasks have no Outbox and write no records, and the message vector
	// stays as it is. If no partition has a task, the job ends.
	Sparse func(global []byte) bool

	// Run may be called for many partitions at once.
	Run func(ctx context.Context, task *Task) error
	// Fold, unless nil, may come before Run on the records of any earlier tasks in a row. It reads
	// the keys that Run would, and keeps in list 0 records that Run may receive in their place.
	// FoldKeepsAll says that those are no fewer.
	Fold         func(ctx context.Context, task *Task) error
	FoldKeepsAll bool
	// Drive, unless nil, may change the global value. The tallies follow one
	// another in the order of the tasks.
	Drive func(ctx context.Context, round int, global, tallies []byte) (stop bool, err error)
}

// An Origin is a task of an earlier job, or else a name that starts with an input file's.
type Origin struct {
	Output Output
	Task   int
	File   string
}

// A Task is one partition's share of a stage. It is valid only during Run.
type Task struct {
	Round     int
	Partition int // or the split

	Global  []byte // to read
	Inbox   []byte // to read: the message vector as the stage before left it
	State   []byte // to change
	Outbox  []byte // to fill, all of it: the partition's part of the next vector
	Tally   []byte // to fill; it starts zeroed
	Scratch []byte // holds anything at the start

	// Awake, if the task sets it, gives the partition a task in the next stage even
	// if that is sparse. All partitions start awake.
	Awake bool

	Host
	// Room is how many bytes the task's own code may allocate and hold.
	Room int
	// MaxRecordBytes is the limit on a key and its value together.
	MaxRecordBytes int
	// SampleBytes, unless 0, lets the task end once it has read that much of its split.
	SampleBytes int64
	// SkipsBad says whether [Host.Skip] can succeed.
	SkipsBad bool
	// Cache holds what an earlier task of the stage left there, or nil. It is for
	// reusing buffers, and must not change a result.
	Cache *any
}

// An Outcome is what a job ended with.
type Outcome struct {
	Rounds int
	Global []byte
	// Counters has the sums of [Host.Count].
	Counters map[string]int64
	// Output must be closed, if the job sent or kept any record.
	Output Output
}

// Progress is a job's own account of how far it has come.
type Progress struct {
	Done float64 // from 0 to 1, and 0 if there is no telling
	Note string  // a few words, such as "error below 3e-07"
}

// An Event reports that a round has ended, or that a stage with a name is under way.
type Event struct {
	Job   string
	Round int
	// Stage is empty at the end of a round. Otherwise Done is the stage's own.
	Stage string
	Progress
	// Counters is a copy of the counters so far.
	Counters map[string]int64
}

func (s *Stage) isSparse(global []byte) bool { return s.Sparse != nil && s.Sparse(global) }

func (job *Job) name() string { return cmp.Or(job.Name, "job") }

func (job *Job) validate() error {
	if len(job.Setup)+len(job.Round) == 0 {
		return errors.New("a job needs a stage")
	}
	if len(job.Round) > 0 && !slices.ContainsFunc(job.Round, func(stage Stage) bool { return stage.Drive != nil || stage.Sparse != nil }) {
		return errors.New("no stage of the round has a driver, so it would never stop")
	}
	least := job.ScratchBytes
	for _, stage := range slices.Concat(job.Setup, job.Round) {
		if stage.Run == nil {
			return errors.New("each stage needs a Run function")
		}
		if stage.Sparse != nil && len(stage.Splits)+stage.Lists > 0 {
			return errors.New("a stage that may be sparse has neither splits nor lists")
		}
		least = min(least, stage.TallyBytes, stage.Lists)
	}
	for i, p := range job.Partitions {
		least = min(least, p.StateBytes, p.MessageBytes)
		if p.MessageBytes%wordBytes != 0 {
			return errors.New("a partition's messages must fill a multiple of 8 bytes")
		}
		if job.Route != nil && (job.SlotBytes <= 0 || i+1 < len(job.Partitions) && p.MessageBytes%job.SlotBytes != 0) {
			return errors.New("with a Route, a partition's messages must fill whole slots")
		}
	}
	if least < 0 {
		return errors.New("a size is negative")
	}
	return nil
}
