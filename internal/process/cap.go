package process

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// A Cap is the most that a program may take. Only Linux holds it to the bytes.
type Cap struct {
	Time  time.Duration `json:"nanoseconds"`
	Bytes int64         `json:"bytes"` // resident
}

// The errors for a program that was ended at its [Cap].
var (
	ErrOverTime   = errors.New("over the cap on time")
	ErrOverMemory = errors.New("over the cap on memory")
)

// Run is the package's [Run], within the cap.
func (c Cap) Run(ctx context.Context, env []string, program string, args ...string) (Result, error) {
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	defer time.AfterFunc(c.Time, func() { end(ErrOverTime) }).Stop()

	var stdout strings.Builder
	command := exec.CommandContext(ctx, program, args...)
	command.Env, command.Stdout = append(os.Environ(), env...), &stdout
	result, err := measure(command, func() error {
		if err := command.Start(); err != nil {
			return err
		}
		go c.watchMemory(ctx, command.Process.Pid, end)
		return command.Wait()
	})
	if result.Stdout = stdout.String(); err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return result, err
}

func (c Cap) watchMemory(ctx context.Context, pid int, end context.CancelCauseFunc) {
	for ticks := time.Tick(100 * time.Millisecond); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			if peakSoFar(strconv.Itoa(pid)) > c.Bytes {
				end(ErrOverMemory)
			}
		}
	}
}
