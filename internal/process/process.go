// Package process runs a program, and measures what it took.
package process

import (
	"context"
	"fmt"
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
}

// A Result is what a program left behind.
type Result struct {
	Cost
	Stdout, Stderr string
}

// Run runs a program to its end, with env added to the environment. The result
// holds the output even if the program fails.
func Run(ctx context.Context, env []string, program string, args ...string) (Result, error) {
	var stdout, stderr strings.Builder
	command := exec.CommandContext(ctx, program, args...)
	command.Env = append(os.Environ(), env...)
	command.Stdout, command.Stderr = &stdout, &stderr
	start := time.Now()
	err := command.Run()
	result := Result{Cost{Seconds: time.Since(start).Seconds()}, stdout.String(), stderr.String()}
	if err != nil {
		// Some programs explain their failures on standard output.
		return result, fmt.Errorf("%s: %w\n%s%s", command, err, &stdout, &stderr)
	}
	result.PeakBytes = peakBytes(command.ProcessState)
	return result, nil
}
