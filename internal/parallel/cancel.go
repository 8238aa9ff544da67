package parallel

import (
	"context"
	"sync"
)

// EachUntilFailure is [Each] for tasks that may run long. A failure ends the
// contexts of later tasks, while earlier ones go on to any failure of their own.
func EachUntilFailure(ctx context.Context, threads, tasks int, do func(ctx context.Context, worker, task int) error) error {
	var (
		mu      sync.Mutex
		running = map[int]context.CancelFunc{}
		failed  = tasks
	)
	note := func(change func()) {
		mu.Lock()
		defer mu.Unlock()
		change()
		for task, cancel := range running {
			if task > failed {
				cancel()
			}
		}
	}
	return Each(ctx, threads, tasks, func(worker, task int) error {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		note(func() { running[task] = cancel })
		err := do(ctx, worker, task)
		note(func() {
			if delete(running, task); err != nil {
				failed = min(failed, task)
			}
		})
		return err
	})
}
