package iterate

import (
	"bytes"
	"slices"
)

// A shortKey is the start of a key.
type shortKey struct {
	size  uint8
	start [127]byte
}

func (k *shortKey) bytes() []byte { return k.start[:k.size] }

// A sample is a map task's tally: this head, and then keys taken at even steps
// through its output. Nothing in it depends on the memory or the threads.
type sampleHead struct{ keys, step int64 }

func sampleBytes(splits int) int {
	const allKeys = 8192
	keys := min(max(allKeys/splits, 4), 1024) &^ 1
	return sizeOf[sampleHead]() + keys*sizeOf[shortKey]()
}

func viewSample(tally []byte) (*sampleHead, []shortKey) {
	keys := tally[sizeOf[sampleHead]():]
	return view[sampleHead](tally), viewAll[shortKey](keys, len(keys)/sizeOf[shortKey]())
}

// A sampler fills a tally. The zero value takes no keys.
type sampler struct {
	tally []byte
	wait  int64 // bytes until the next key is taken
}

// recordWeight is what a record costs beside its bytes.
const recordWeight = 32

func (s *sampler) see(key []byte, valueBytes int) {
	if s.wait -= int64(len(key) + valueBytes + recordWeight); s.wait < 0 {
		s.take(key)
	}
}

func (s *sampler) take(key []byte) {
	if len(s.tally) == 0 {
		s.wait = 1 << 62
		return
	}
	head, keys := viewSample(s.tally)
	head.step = max(head.step, recordWeight)
	for s.wait < 0 { // a large record stands for several
		taken := &keys[head.keys]
		taken.size = uint8(copy(taken.start[:], key))
		if head.keys++; int(head.keys) == len(keys) {
			for i := range len(keys) / 2 {
				keys[i] = keys[2*i]
			}
			head.keys, head.step = head.keys/2, head.step*2
		}
		s.wait += head.step
	}
}

// chooseBounds cuts the samples' keys into ranges of equal weight.
func chooseBounds(bounds []shortKey, tallies []byte, tallyBytes int) {
	type weighted struct {
		key    *shortKey
		weight int64
	}
	var all []weighted
	var total, below int64
	for tally := range slices.Chunk(tallies, tallyBytes) {
		head, keys := viewSample(tally)
		for i := range head.keys {
			all = append(all, weighted{&keys[i], head.step})
		}
		total += head.keys * head.step
	}
	slices.SortFunc(all, func(a, b weighted) int { return bytes.Compare(a.key.bytes(), b.key.bytes()) })
	next := 0
	for _, w := range all {
		below += w.weight
		for ; next < len(bounds) && below > total/int64(len(bounds)+1)*int64(next+1); next++ {
			bounds[next] = *w.key
		}
	}
}
