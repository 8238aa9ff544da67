package iterate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/rondo/rondo/runtime"
)

// A Job maps each record of a source to any number of keys and values, and
// then reduces each key's values to any number of results. Its functions run on
// many goroutines at once. An error or a panic in one fails the job, unless the
// executor skips bad records.
type Job[InKey, InValue, Key, Value, Result any] struct {
	// Name appears in progress reports and errors.
	Name string
	Map  func(key InKey, value InValue, out *Emitter[Key, Value]) error
	// Combine, if set, folds an earlier and a later value of one key into one
	// before the shuffle. It must be associative, apart from the rounding of floats.
	Combine func(a, b Value) Value
	// Partition shares the keys among the reduce tasks.
	Partition Partitioner[Key]
	// Reduce is given a key's values in the order of the input. They need not fit
	// in memory, and it may go over them more than once. Without it, the job only
	// sorts, and Result must be the same type as Value.
	Reduce func(key Key, values iter.Seq[Value], out *Output[Result]) error
}

// Run runs the job. Its result is in key order, and must be closed.
func (j Job[IK, IV, K, V, R]) Run(ctx context.Context, source Source[IK, IV], on Executor) (*Pairs[K, R], error) {
	var err error
	identity, sameTypes := any(keepValues[K, V]).(func(K, iter.Seq[V], *Output[R]) error)
	switch {
	case j.Map == nil:
		err = errNoMap
	case j.Reduce == nil && (!sameTypes || j.Combine != nil):
		err = errors.New("a job with Combine, or whose Result is not its Value, needs Reduce")
	}
	router, values, results := newRouter(j.Partition, &err), coderFor[V](&err), coderFor[R](&err)
	if err != nil {
		return nil, misbuilt(j.Name, err)
	}
	splits, sizes, err := splitsOf(ctx, source)
	if err != nil {
		return nil, err
	}

	mapSplit := func(ctx context.Context, task *runtime.Task) error {
		s := newSession(ctx, task)
		out := newSender(s, router, values, j.Combine)
		out.sampler.tally = task.Tally
		if err := splits[task.Partition].feed(s, func(key IK, value IV) error { return j.Map(key, value, out) }); err != nil {
			return err
		}
		return out.finish()
	}
	reducePartition := func(ctx context.Context, task *runtime.Task) error {
		s := newSession(ctx, task)
		keys, prefix := router.keysOf(task.Partition, task.Global)
		in := openGroup(s, values, task.Receive, keys, prefix)
		defer in.close()
		s.deliver = s.keep
		return j.reduce(router.keys, in, &Output[R]{session: s, values: results})
	}
	job := &runtime.Job{
		Name:       j.Name,
		Partitions: make([]runtime.Partition, router.count),
		Global:     make([]byte, router.boundsBytes()),
		Setup: []runtime.Stage{
			router.sampled(runtime.Stage{Name: "map", Splits: sizes, Origins: originsOf(splits), Run: mapSplit}),
			{Name: "reduce", Lists: 1, Run: reducePartition},
		},
	}
	if j.Combine != nil {
		job.Setup[1].Fold, job.Setup[1].FoldKeepsAll = folder(router, values, j.Combine), values.Floats
	}
	// Ranges that are only to be merged can be merged as they are read.
	mergesLater := j.Reduce == nil && !router.numbersKeys()
	if mergesLater {
		job.Setup = job.Setup[:1]
	} else if j.Reduce == nil {
		j.Reduce = identity
	}
	outcome, err := orLocal(on).Execute(ctx, job)
	if err != nil {
		return nil, err
	}
	pairs := newPairs(j.Name, outcome, router.keys, results)
	if mergesLater {
		pairs.partitionBy(router, outcome.Global)
	}
	return pairs, nil
}

var errNoMap = errors.New("a Map function is needed")

func keepValues[K, V any](_ K, values iter.Seq[V], out *Output[V]) error { //nolint:unparam // It is a Reduce.
	for value := range values {
		out.Emit(value)
	}
	return nil
}

func (j Job[IK, IV, K, V, R]) reduce(keys coder[K], in *group[V], out *Output[R]) error {
	s := out.session
	call := func() error { return j.Reduce(keys.decode(out.key), in.all, out) }
	where := func() string { return keys.describe(out.key) }
	for key, more := in.peek(); more && s.err == nil; key, more = in.peek() {
		in.take(key)
		out.key = in.key[in.prefix:]
		ok, _ := s.attempt(call, where)
		if in.leave(); ok {
			in.countInput()
		}
	}
	s.report()
	return s.err
}

func misbuilt(name string, err error) error { return fmt.Errorf("%s: %w", cmp.Or(name, "job"), err) }
