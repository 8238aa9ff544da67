package iterate

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/rondo/rondo/runtime"
)

// A loopJob puts a loop into the terms of the round contract. Both sources are
// shuffled once, into two lists for each partition. A round then walks those and
// the messages together, in key order, and writes only the values anew.
type loopJob[K, S, V, M, G, T any] struct {
	loop     Loop[K, S, V, M, G, T]
	router   *router[K]
	statics  coder[S]
	values   coder[V]
	messages coder[M]
}

const staticList = 1

// A placed value is on its way to a list.
type placed struct {
	list  uint8
	value []byte
}

func (j *loopJob[K, S, V, M, G, T]) global(all []byte) *G {
	return view[G](all[j.router.boundsBytes():])
}

func (j *loopJob[K, S, V, M, G, T]) describe(ctx context.Context, first Source[K, V], static Source[K, S]) (*runtime.Job, error) {
	firstSplits, firstSizes, err := splitsOf(ctx, first)
	if err != nil {
		return nil, err
	}
	staticSplits, staticSizes, err := splitsOf(ctx, static)
	if err != nil {
		return nil, err
	}
	origins := slices.Concat(originsOf(firstSplits), originsOf(staticSplits))
	load := func(ctx context.Context, task *runtime.Task) error {
		if task.Partition < len(firstSplits) {
			return loadSplit(newSession(ctx, task), firstSplits[task.Partition], j.router, j.values, outputList)
		}
		return loadSplit(newSession(ctx, task), staticSplits[task.Partition-len(firstSplits)], j.router, j.statics, staticList)
	}
	round := runtime.Stage{Name: "round", Lists: 1, TallyBytes: sizeOf[T](), Run: j.run}
	round.Drive = func(_ context.Context, number int, global, tallies []byte) (bool, error) {
		return j.loop.Drive(number, j.global(global), viewAll[T](tallies, j.router.count)), nil
	}
	job := &runtime.Job{
		Name:       j.loop.Name,
		Partitions: make([]runtime.Partition, j.router.count),
		Global:     append(make([]byte, j.router.boundsBytes()), bytesOf(&j.loop.Global)...),
		Setup: []runtime.Stage{
			j.router.sampled(runtime.Stage{Name: "load", Splits: slices.Concat(firstSizes, staticSizes), Origins: origins, Run: load}),
			{Name: "place", Lists: 2, Run: j.place},
			round,
		},
		Round:    []runtime.Stage{round},
		Identity: j.identity(),
	}
	if j.loop.Progress != nil {
		job.Progress = func(global []byte) Progress { return j.loop.Progress(j.global(global)) }
	}
	return job, nil
}

func loadSplit[K, V any](s *session, split Split[K, V], r *router[K], values coder[V], list uint8) error {
	var err error
	out := newSender(s, r, coderFor[placed](&err), nil)
	out.sampler.tally = s.task.Tally
	defer s.report()
	return split.feed(s, func(key K, value V) error {
		out.Emit(key, placed{list, values.encode(value)})
		return err
	})
}

func (j *loopJob[K, S, V, M, G, T]) place(_ context.Context, task *runtime.Task) error {
	keys, prefix := j.router.keysOf(task.Partition, task.Global)
	cursor, err := task.Receive(keys)
	if err != nil {
		return err
	}
	defer cursor.Close()
	var lastValued []byte
	anyValued := false
	for cursor.Next() {
		key, value := cursor.Record()
		list := int(value[0])
		if key = key[prefix:]; list == outputList {
			if anyValued && bytes.Equal(key, lastValued) {
				coder := j.router.keys
				return fmt.Errorf("%s has more than one first value", coder.describe(key))
			}
			lastValued, anyValued = append(lastValued[:0], key...), true
		}
		if err := task.Keep(list, key, value[1:]); err != nil {
			return err
		}
	}
	return cursor.Close()
}

func (j *loopJob[K, S, V, M, G, T]) run(ctx context.Context, task *runtime.Task) error {
	s := newSession(ctx, task)
	s.tally = task.Tally
	kept := func(list int) func(runtime.Range) (runtime.Cursor, error) {
		return func(keys runtime.Range) (runtime.Cursor, error) { return task.Kept(list, keys) }
	}
	keys, prefix := j.router.keysOf(task.Partition, task.Global)
	w := &loopWalk[K, S, V, M, G, T]{
		loop: &j.loop, keys: j.router.keys, coder: j.values,
		step:     &Step[K, M, G, T]{newSender(s, j.router, j.messages, j.loop.Combine), task.Round, j.global(task.Global), view[T](task.Tally)},
		values:   openGroup(s, j.values, kept(outputList), runtime.Range{}, 0),
		statics:  openGroup(s, j.statics, kept(staticList), runtime.Range{}, 0),
		messages: openGroup(s, j.messages, task.Receive, keys, prefix),
	}
	defer w.values.close()
	defer w.statics.close()
	defer w.messages.close()
	if w.walk(); s.err != nil {
		return s.err
	}
	return w.step.finish()
}
