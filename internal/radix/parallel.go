package radix

import (
	"context"
	"math"
	"math/bits"
	"sort"

	"github.com/rondo/rondo/internal/hugemem"
	"github.com/rondo/rondo/internal/parallel"
)

// Sorted returns whole keys, and their values, in stable order. It first deals
// them by their top bits, so that threads can sort the heaps within their caches.
// V must hold no pointers.
func Sorted[V any](ctx context.Context, threads int, keys []uint64, values []V) ([]uint64, []V, error) {
	const topBits = 9
	shift := uint(max(0, bits.Len64(differing(keys))-topBits))
	sortedKeys, sortedValues := hugemem.Make[uint64](len(keys)), hugemem.Make[V](len(values))
	distribute(sortedKeys, keys, sortedValues, values, shift, topBits)

	var starts [1<<topBits + 1]int
	for heap := range starts {
		starts[heap] = sort.Search(len(keys), func(i int) bool { return int(sortedKeys[i]>>shift%(1<<topBits)) >= heap })
	}
	sorters := make([]Sorter[V], parallel.Threads(threads))
	return sortedKeys, sortedValues, parallel.Each(ctx, threads, 1<<topBits, func(worker, heap int) error {
		from, to := starts[heap], starts[heap+1]
		sorters[worker].Sort(sortedKeys[from:to], sortedValues[from:to], math.MaxUint64)
		return nil
	})
}
