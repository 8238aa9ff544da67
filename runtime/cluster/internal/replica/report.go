package replica

import (
	"context"
	"errors"
	"io"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/rondo/rondo/runtime"
	"github.com/rondo/rondo/runtime/cluster/internal/jobdir"
)

// The objects that an attempt may write.
const (
	reportFile     = "report"
	recordsFile    = "records"
	statesFile     = "states"
	checkpointFile = "checkpoint"
	madeFile       = "made"
	pushedFile     = "pushed"
)

// A report is what came of an attempt or, once the winners' are merged, of a stage or a step.
type report struct {
	Failure *failure
	// Faults are the records that were skipped.
	Faults   []string
	Counters map[string]int64
	Rounds   int
	Global   []byte
	Tallies  []byte
	// Tasks says where each one's output lies, and States where the partitions' states do.
	Tasks  []place
	States []span

	// Maker is the attempt that made something once, and left a Note.
	Maker int
	Note  []byte

	// These are for a job over sites. Errands, Pushes and Groups each describe the units of a phase.
	Placed  placement
	Errands []errand
	Pushes  [][]int
	Groups  []group

	// Shape is the step's, and Earlier is the attempt that settled the step before.
	Shape   string
	Earlier int
}

// A place is a part of an attempt's records. A task that left none has the zero value.
type place struct {
	Attempt, Part int
	// Seat is the worker that also has them at hand.
	Seat  int
	Bytes int64
}

// A span is the partitions from First up to End.
type span struct{ Attempt, First, End int }

func (r *Replica) key(attempt int, file string) string {
	return r.setup.Dir.Key(jobdir.Attempt(attempt) + "/" + file)
}

func (r *Replica) getReport(ctx context.Context, attempt int) (got report, err error) {
	if r.siteOf(attempt) == r.site() {
		err = r.setup.Dir.GetValue(ctx, r.key(attempt, reportFile), &got)
		return got, err
	}
	file, err := r.mount(reportFile, attempt, jobdir.Attempt(attempt)+"/"+reportFile).Open(ctx, reportFile)
	if err != nil {
		return got, err
	}
	defer file.Close()
	content, err := io.ReadAll(file)
	if err == nil {
		err = jobdir.DecodeValue(content, &got)
	}
	return got, err
}

func (r *Replica) getReports(ctx context.Context, attempts []int) ([]report, error) {
	const atOnce = 10
	reports := make([]report, len(attempts))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	for i, attempt := range attempts {
		group.Go(func() (err error) {
			reports[i], err = r.getReport(ctx, attempt)
			return err
		})
	}
	return reports, group.Wait()
}

// A failure is an error that has come from another process. It still matches the
// sentinels that it wrapped, by their words.
type failure struct {
	Text   string
	Causes []string
	Memory *runtime.MemoryError
}

func failureOf(err error) *failure {
	if err == nil {
		return nil
	}
	f := &failure{Text: err.Error()}
	f.Memory, _ = errors.AsType[*runtime.MemoryError](err)
	for left := []error{err}; len(left) > 0; left = left[1:] {
		switch cause := left[0].(type) { //nolint:errorlint // This is the walk that errors.As does.
		case interface{ Unwrap() error }:
			left = append(left, cause.Unwrap())
		case interface{ Unwrap() []error }:
			left = append(left, cause.Unwrap()...)
		case error:
			f.Causes = append(f.Causes, cause.Error())
		}
	}
	return f
}

func (f *failure) err() error {
	if f == nil {
		return nil
	}
	return f
}

func (f *failure) Error() string { return f.Text }

func (f *failure) Is(target error) bool { return slices.Contains(f.Causes, target.Error()) }

func (f *failure) Unwrap() error {
	if f.Memory == nil {
		return nil
	}
	return f.Memory
}
