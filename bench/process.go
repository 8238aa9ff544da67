package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"
)

// A cost is what one whole process took.
type cost struct {
	Seconds   float64 `json:"seconds"`
	PeakBytes int64   `json:"peak_bytes"` // resident; 0 where the system does not say
}

// execute runs a program to its end, with env added to the environment, and
// returns its standard output.
func execute(ctx context.Context, env []string, program string, args ...string) (string, cost, error) {
	var stdout, stderr strings.Builder
	command := exec.CommandContext(ctx, program, args...)
	command.Env = append(os.Environ(), env...)
	command.Stdout, command.Stderr = &stdout, &stderr
	start := time.Now()
	err := command.Run()
	elapsed := time.Since(start)
	if err != nil {
		// GAP explains its failures on standard output.
		return "", cost{}, fmt.Errorf("%s: %w\n%s%s", command, err, &stdout, &stderr)
	}
	return stdout.String(), cost{elapsed.Seconds(), peakBytes(command.ProcessState)}, nil
}
