package generate

import (
	"context"
	"math/bits"
	"sync/atomic"

	"github.com/rondo/rondo/internal/hugemem"
)

// labels renames ids in two steps: a shuffle of all of them, and then closing
// the gaps that unused ones leave. The second step keeps order, so edges can be
// bucketed and sorted before it is known.
type labels struct {
	shuffled   []uint32
	used       []atomic.Uint64 // a bit for each shuffled id
	usedBefore []uint32        // the number of bits set in earlier words of used
}

func newLabels(ctx context.Context, ids int, seed uint64) (*labels, error) {
	l := &labels{shuffled: hugemem.Make[uint32](ids), used: make([]atomic.Uint64, (ids+63)/64)}
	draws := newRandom(seed, forShuffle)
	for id := range l.shuffled {
		if id%(1<<16) == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		other := draws.below(uint64(id) + 1)
		l.shuffled[id] = l.shuffled[other]
		l.shuffled[other] = uint32(id)
	}
	return l, nil
}

// use returns the shuffled form of id, and notes that it is in use. It may be
// called from many goroutines.
func (l *labels) use(id uint32) uint32 {
	id = l.shuffled[id]
	// Most ids come up often, and reading is far cheaper than a locked write.
	if word, bit := &l.used[id/64], uint64(1)<<(id%64); word.Load()&bit == 0 {
		word.Or(bit)
	}
	return id
}

// closeGaps must come after the last call of use and before the first of dense.
func (l *labels) closeGaps() {
	l.usedBefore = make([]uint32, len(l.used))
	for i := 1; i < len(l.used); i++ {
		l.usedBefore[i] = l.usedBefore[i-1] + uint32(bits.OnesCount64(l.used[i-1].Load()))
	}
}

// dense returns the number of used ids below a shuffled one.
func (l *labels) dense(id uint32) uint32 {
	return l.usedBefore[id/64] + uint32(bits.OnesCount64(l.used[id/64].Load()&(1<<(id%64)-1)))
}
