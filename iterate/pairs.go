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
	parts  []part
	keys   coder[K]
	values coder[V]
	joined bool // each key is inside its value, so that nothing is sorted
}

// A part is one partition: some keys of some tasks' records.
type part struct {
	first, end int
	keys       runtime.Range
	bytes      int64
}

// outputList is the list that an executor hands over.
const outputList = 0

func newPairs[K, V any](job string, outcome runtime.Outcome, keys coder[K], values coder[V]) *Pairs[K, V] {
	p := &Pairs[K, V]{Counters: outcome.Counters, job: cmp.Or(job, "job"), output: outcome.Output, keys: keys, values: values}
	for task, bytes := range outcome.Output.Sizes() {
		p.parts = append(p.parts, part{first: task, end: task + 1, bytes: bytes})
	}
	return p
}

// partitionBy makes the partitions ranges of keys, in place of tasks.
func (p *Pairs[K, V]) partitionBy(r *router[K], global []byte) {
	all := part{end: len(p.parts)}
	for _, task := range p.parts {
		all.bytes += task.bytes
	}
	all.bytes /= int64(r.count) // about
	p.parts = nil
	for partition := range r.count {
		all.keys, _ = r.keysOf(partition, global)
		p.parts = append(p.parts, all)
	}
}

// Each gives every pair to a sink, in order, and stops at its first error.
func (p *Pairs[K, V]) Each(ctx context.Context, sink func(key K, value V) error) error {
	return p.each(ctx, nil, func(key K, value V, _ int) error { return sink(key, value) })
}

// Partitions returns the number of reduce tasks, or of a [Mapper]'s splits.
func (p *Pairs[K, V]) Partitions() int { return len(p.parts) }

// EachIn is Each for one partition. Several may be read at once.
func (p *Pairs[K, V]) EachIn(ctx context.Context, partition int, sink func(key K, value V) error) error {
	if partition < 0 || partition >= len(p.parts) {
		return fmt.Errorf("%s has no partition %d", p.job, partition)
	}
	return p.each(ctx, &p.parts[partition], func(key K, value V, _ int) error { return sink(key, value) })
}

// Splits implements [Source], with a split for each partition.
func (p *Pairs[K, V]) Splits(context.Context) ([]Split[K, V], error) {
	splits := make([]Split[K, V], len(p.parts))
	for i, part := range p.parts {
		read := func(ctx context.Context, feed *Feed[K, V]) error { return p.feed(ctx, i, feed) }
		splits[i] = Split[K, V]{Name: "the result of " + p.job, Bytes: part.bytes, Read: read}
		if part.end == part.first+1 {
			splits[i].origin = runtime.Origin{Output: p.output, Task: part.first}
		}
	}
	return splits, nil
}

func (p *Pairs[K, V]) feed(ctx context.Context, partition int, feed *Feed[K, V]) error {
	const advanceBytes = 1 << 20
	var current K
	keys, unreported := p.keys, 0
	feed.Where = func() string { return "the result of " + p.job + ": " + keys.describe(keys.encode(current)) }
	defer func() { feed.Advance(int64(unreported)) }()
	return p.each(ctx, &p.parts[partition], func(key K, value V, bytes int) error {
		if current, unreported = key, unreported+bytes; unreported >= advanceBytes {
			feed.Advance(int64(unreported))
			unreported = 0
		}
		const copies = 4
		if err := feed.Reserve(copies * bytes); err != nil {
			return err
		}
		return feed.Put(key, value)
	})
}

// open reads one part, or all for nil.
func (p *Pairs[K, V]) open(ctx context.Context, only *part) (runtime.Cursor, error) {
	switch {
	case p.output == nil:
		return nil, errors.New("the result of " + p.job + " has been closed")
	case only == nil:
		return p.output.ReadAll(ctx)
	}
	return p.output.Read(ctx, only.first, only.end, only.keys)
}

func (p *Pairs[K, V]) each(ctx context.Context, only *part, sink func(key K, value V, bytes int) error) error {
	cursor, err := p.open(ctx, only)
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
		var k K
		var v V
		// A type's own UnmarshalBinary may fail.
		if err := protect(func() error { k, v = keys.decode(key), values.decode(value); return nil }); err != nil {
			return fmt.Errorf("the result of %s: %w", p.job, err)
		}
		if err := sink(k, v, bytes); err != nil {
			return err
		}
	}
	return cursor.Close()
}

// Close frees the memory and the temporary files. Nothing may be reading the pairs.
func (p *Pairs[K, V]) Close() {
	if p != nil && p.output != nil {
		p.output.Close()
		p.output = nil
	}
}
