package app

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/rondo/rondo/datasets"
	"github.com/rondo/rondo/internal/layout"
	"github.com/rondo/rondo/internal/printable"
	"github.com/rondo/rondo/iterate"
	"github.com/rondo/rondo/runtime/cluster"
)

const (
	exitDone         = 0
	exitFailed       = 1
	exitUsage        = 2
	exitNotConverged = 3
	exitInterrupted  = 130
)

// Usagef returns an error that says the command line is wrong.
func Usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

type usageError struct{ error }

// errUsage, unlike a type, still matches an error that has come from another worker.
var errUsage = errors.New("the command line is wrong")

func (e usageError) Unwrap() []error { return []error{e.error, errUsage} }

// A runError comes from a command's work. Any other comes from parsing its arguments.
type runError struct{ error }

func (e runError) Unwrap() error { return e.error }

// An interruption says what became of the work.
type interruption string

func (e interruption) Error() string { return "interrupted: " + string(e) }

// A reportedExit is the code of a job on a cluster, whose own message has been printed.
type reportedExit int

func (e reportedExit) Error() string { return fmt.Sprint("exit code ", int(e)) }

// report prints any error, and returns the exit code.
func report(ctx context.Context, called *cobra.Command, err error) int {
	if err == nil {
		return exitDone
	}
	if code, reported := errors.AsType[reportedExit](err); reported {
		return int(code)
	}
	code, message := exitFailed, err.Error()
	switch {
	case errors.As(err, new(interruption)):
		code = exitInterrupted
	case ctx.Err() != nil:
		code, message = exitInterrupted, "interrupted"
	case !errors.As(err, new(runError)), errors.Is(err, errUsage), errors.Is(err, datasets.ErrOption), errors.Is(err, cluster.ErrStoreURL), errors.Is(err, layout.ErrNoMerge):
		code, message = exitUsage, fmt.Sprintf("%s\nSee '%s --help'.", message, called.CommandPath())
	case errors.Is(err, iterate.ErrNotConverged):
		code = exitNotConverged
	}
	fmt.Fprintf(os.Stderr, "%s: %s\n", called.Root().Name(), printable.Lines(message))
	return code
}
