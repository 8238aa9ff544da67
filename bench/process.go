package main

import (
	"context"

	"github.com/rondo/rondo/internal/process"
)

type cost process.Cost

// execute returns a program's standard output: see [process.Run].
func execute(ctx context.Context, env []string, program string, args ...string) (string, cost, error) { //nolint:unparam // It mirrors process.Run.
	result, err := process.Run(ctx, env, program, args...)
	return result.Stdout, cost(result.Cost), err
}
