package parallel

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
)

func TestEachRunsEveryTaskOnceOnAFreeWorker(t *testing.T) {
	for _, threads := range []int{0, 1, 3, 200} {
		runs, busy := make([]int, 100), make([]atomic.Bool, Threads(threads))
		err := Each(t.Context(), threads, len(runs), func(worker, task int) error {
			if busy[worker].Swap(true) {
				return errors.New("two tasks share a worker")
			}
			runtime.Gosched()
			runs[task]++
			busy[worker].Store(false)
			return nil
		})
		if err != nil || !slices.Equal(runs, slices.Repeat([]int{1}, len(runs))) {
			t.Errorf("%d threads: %v, %v", threads, runs, err)
		}
	}
}

func TestEachReturnsTheLowestFailureAndStops(t *testing.T) {
	laterFailed := make(chan struct{})
	err := Each(t.Context(), 2, 100, func(_, task int) error {
		switch task {
		case 0:
			<-laterFailed
		case 1:
			defer close(laterFailed)
		default:
			t.Errorf("task %d started after a failure", task)
		}
		return fmt.Errorf("task %d", task)
	})
	if err == nil || err.Error() != "task 0" {
		t.Errorf("got %v", err)
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	started := 0
	err := Each(ctx, 1, 100, func(_, _ int) error { started++; cancel(); return nil })
	if !errors.Is(err, context.Canceled) || started != 1 {
		t.Errorf("%d tasks started, %v", started, err)
	}
	if _, err := Sort(ctx, 2, make([]int, 50_000), cmp.Compare); !errors.Is(err, context.Canceled) {
		t.Errorf("Sort gave %v", err)
	}
}

func TestSharesAreEvenAndCoverAll(t *testing.T) {
	const shares = 7
	for _, n := range []int{0, 3, 7, 100, 1<<31 - 1} {
		end := 0
		for share := range shares {
			from, to := Share(n, shares, share)
			if extra := to - from - n/shares; from != end || extra < 0 || extra > 1 {
				t.Errorf("share %d of %d is %d to %d", share, n, from, to)
			}
			end = to
		}
		if end != n {
			t.Errorf("the shares of %d end at %d", n, end)
		}
	}
}

func TestSortAgreesWithSlices(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{0, 1, 1 << 14, 1<<14 + 1, 3 << 14, 5<<14 + 7} {
		items := make([]int, n)
		for i := range items {
			items[i] = random.IntN(n)
		}
		want := slices.Sorted(slices.Values(items))
		if got, err := Sort(t.Context(), 3, items, cmp.Compare); err != nil || !slices.Equal(got, want) {
			t.Errorf("%d items are not sorted: %v", n, err)
		}
	}
}

func TestAFailureEndsOnlyLaterTasks(t *testing.T) {
	started, ended := make(chan struct{}), make(chan struct{})
	first := errors.New("first")
	err := EachUntilFailure(t.Context(), 3, 3, func(ctx context.Context, _, task int) error {
		switch task {
		case 1:
			<-started
			return errors.New("second")
		case 2:
			close(started)
			<-ctx.Done()
			close(ended)
			return ctx.Err()
		}
		<-ended
		return errors.Join(first, ctx.Err())
	})
	if !errors.Is(err, first) || errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}
