package parallel

import (
	"context"
	"slices"
)

// Sort sorts items, not stably, and returns them in that slice or another.
func Sort[T any](ctx context.Context, threads int, items []T, compare func(a, b T) int) ([]T, error) {
	const runLength = 1 << 14 // small enough to sort in the cache
	runs := func(length int) int { return (len(items) + length - 1) / length }
	err := Each(ctx, threads, runs(runLength), func(_, run int) error {
		slices.SortFunc(items[run*runLength:min((run+1)*runLength, len(items))], compare)
		return nil
	})
	if len(items) <= runLength {
		return items, err
	}
	merged := make([]T, len(items))
	for length := runLength; length < len(items) && err == nil; length *= 2 {
		err = Each(ctx, threads, runs(2*length), func(_, pair int) error {
			from := 2 * length * pair
			middle, to := min(from+length, len(items)), min(from+2*length, len(items))
			merge(merged[from:from:to], items[from:middle], items[middle:to], compare)
			return nil
		})
		items, merged = merged, items
	}
	return items, err
}

func merge[T any](to, a, b []T, compare func(a, b T) int) {
	for len(a) > 0 && len(b) > 0 {
		if compare(b[0], a[0]) < 0 {
			to, b = append(to, b[0]), b[1:]
		} else {
			to, a = append(to, a[0]), a[1:]
		}
	}
	copy(to[len(to):cap(to)], a)
	copy(to[len(to):cap(to)], b)
}
