package iterate

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/rondo/rondo/runtime"
)

// Pairs are the result of a key/value job. They need not fit in memory, may be
// read any number of times, and are a [Source] for a further job.
type Pairs[K, V any] struct {
	// Counters has the built-in counters, such as "map_input_records", and the job's own.
	Counters map[string]int64

	job    string
	output runtime.Output // nil once closed
	sizes  []int64
	keys   coder[K]
	values coder[V]
	joined bool // each key is inside its value, so that nothing is sorted
}

// outputList is the list that an executor hands over.
const outputList = 0

func newPairs[K, V any](job string, outcome runtime.Outcome, keys coder[K], values coder[V]) *Pairs[K, V] {
	return &Pairs[K, V]{Counters: outcome.Counters, job: cmp.Or(job, "job"), output: outcome.Output, sizes: outcome.Output.Sizes(), keys: keys, values: values}
}

// Each gives every pair to a sink, in order, and stops at its first error.
func (p *Pairs[K, V]) Each(ctx context.Context, sink func(key K, value V) error) error {
	return p.each(ctx, 0, len(p.sizes), func(key K, value V, _ int) error { return sink(key, value) })
}

// Partitions returns the number of reduce tasks, or of a [Mapper]'s splits.
func (p *Pairs[K, V]) Partitions() int { return len(p.sizes) }

// EachIn is Each for one partition. Several may be read at once.
func (p *Pairs[K, V]) EachIn(ctx context.Context, partition int, sink func(key K, value V) error) error {
	if partition < 0 || partition >= len(p.sizes) {
		return fmt.Errorf("%s has no partition %d", p.job, partition)
	}
	return p.each(ctx, partition, partition+1, func(key K, value V, _ int) error { return sink(key, value) })
}

// Splits implements [Source], with a split for each partition.
func (p *Pairs[K, V]) Splits(context.Context) ([]Split[K, V], error) {
	splits := make([]Split[K, V], len(p.sizes))
	for i, size := range p.sizes {
		read := func(ctx context.Context, feed *Feed[K, V]) error { return p.feed(ctx, i, feed) }
		splits[i] = Split[K, V]{Name: "the result of " + p.job, Bytes: size, Read: read}
	}
	return splits, nil
}

func (p *Pairs[K, V]) feed(ctx context.Context, partition int, feed *Feed[K, V]) error {
	const advanceBytes = 1 << 20
	var current K
	keys, unreported := p.keys, 0
	feed.Where = func() string { return "the result of " + p.job + ": " + keys.describe(keys.encode(current)) }
	defer func() { feed.Advance(int64(unreported)) }()
	return p.each(ctx, partition, partition+1, func(key K, value V, bytes int) error {
		if current, unreported = key, unreported+bytes; unreported >= advanceBytes {
			feed.Advance(int64(unreported))
			unreported = 0
		}
		return feed.Put(key, value)
	})
}

func (p *Pairs[K, V]) each(ctx context.Context, first, end int, sink func(key K, value V, bytes int) error) error {
	if p.output == nil {
		return errors.New("the result of " + p.job + " has been closed")
	}
	cursor, err := p.output.Read(ctx, first, end)
	if err != nil {
		return err
	}
	defer cursor.Close()
	keys, values := p.keys, p.values
	for cursor.Next() {
		key, value := cursor.Record()
		bytes := len(key) + len(value)
		if p.joined {
			key, value = cutPair(value)
		}
		if err := sink(keys.decode(key), values.decode(value), bytes); err != nil {
			return err
		}
	}
	return cursor.Close()
}

// Close frees the memory and the temporary files. Nothing may be reading the pairs.
func (p *Pairs[K, V]) Close() {
	if p.output != nil {
		p.output.Close()
		p.output = nil
	}
}
