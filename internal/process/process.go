// Package process runs a program, and measures what it took.
package process

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"
)

// A Cost is what one whole process took.
type Cost struct {
	Seconds float64 `json:"seconds"`
	// PeakBytes is resident memory, or 0 where the system does not say. On Linux
	// it starts from the parent's, so a process that measures must stay small.
	PeakBytes int64 `json:"peak_bytes"`
	// ReadBytes came from a disk, not from the page cache. Only Linux says.
	ReadBytes int64 `json:"read_bytes"`
}

// A Result is what a program left behind.
type Result struct {
	Cost
	Stdout, Stderr string
}

// Run runs a program to its end, with env added to the environment. The result
// holds the output even if the program fails.
func Run(ctx context.Context, env []string, program string, args ...string) (Result, error) {
	var stdout strings.Builder
	result, err := RunInto(ctx, &stdout, env, program, args...)
	result.Stdout = stdout.String()
	if err != nil {
		// Some programs explain their failures on standard output.
		err = fmt.Errorf("%w%s", err, result.Stdout)
	}
	return result, err
}

// RunInto is [Run] for output too large to hold. If stdout is an [os.File], the
// program writes to it directly, as it would after a shell's redirection.
func RunInto(ctx context.Context, stdout io.Writer, env []string, program string, args ...string) (Result, error) {
	command := exec.CommandContext(ctx, program, args...)
	command.Env, command.Stdout = append(os.Environ(), env...), stdout
	return Measure(command)
}

// Measure runs a command that is ready but for its standard error.
func Measure(command *exec.Cmd) (Result, error) { return measure(command, command.Run) }

func measure(command *exec.Cmd, run func() error) (Result, error) {
	var stderr strings.Builder
	command.Stderr = &stderr
	start := time.Now()
	err := run()
	result := Result{Cost: Cost{Seconds: time.Since(start).Seconds()}, Stderr: stderr.String()}
	if command.ProcessState != nil {
		result.PeakBytes, result.ReadBytes = peakBytes(command.ProcessState), readBytes(command.ProcessState)
	}
	if err != nil {
		return result, fmt.Errorf("%s: %w\n%s", command, err, result.Stderr)
	}
	return result, nil
}
