// Package parallel runs numbered tasks on a fixed number of goroutines.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Threads returns n, or the number of usable cores if n is not positive.
func Threads(n int) int {
	if n > 0 {
		return n
	}
	return runtime.GOMAXPROCS(0)
}

// Each calls do for tasks 0 to tasks-1, starting them in order. No two calls
// at once have the same worker, which is below Threads(threads); worker 0 is
// the caller's goroutine. After a failure no further task starts, and the
// error of the lowest task is returned, so it does not depend on timing.
func Each(ctx context.Context, threads, tasks int, do func(worker, task int) error) error {
	var (
		next     atomic.Int64
		mu       sync.Mutex
		failed   = tasks
		firstErr error
	)
	work := func(worker int) {
		for {
			task := int(next.Add(1) - 1)
			if task >= tasks {
				return
			}
			err := ctx.Err()
			if err == nil {
				err = do(worker, task)
			}
			if err != nil {
				next.Store(int64(tasks))
				mu.Lock()
				if task < failed {
					failed, firstErr = task, err
				}
				mu.Unlock()
				return
			}
		}
	}
	var others sync.WaitGroup
	for worker := 1; worker < min(Threads(threads), tasks); worker++ {
		others.Go(func() { work(worker) })
	}
	work(0)
	others.Wait()
	return firstErr
}

// Share returns the bounds of one of several even shares of n items.
func Share(n, shares, share int) (from, to int) {
	return int(int64(n) * int64(share) / int64(shares)), int(int64(n) * int64(share+1) / int64(shares))
}
