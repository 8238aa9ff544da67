package iterate

import (
	"context"

	"github.com/rondo/rondo/runtime"
)

// A Mapper is a job with no shuffle and no reduce. Its Map is like a [Job]'s.
type Mapper[InKey, InValue, Key, Value any] struct {
	// Name appears in progress reports and errors.
	Name string
	Map  func(key InKey, value InValue, out *Emitter[Key, Value]) error
}

// Run runs the job. Its result is in the order of the input, and must be closed.
func (m Mapper[IK, IV, K, V]) Run(ctx context.Context, source Source[IK, IV], on Executor) (*Pairs[K, V], error) {
	var err error
	if m.Map == nil {
		err = errNoMap
	}
	keys, values := coderFor[K](&err), coderFor[V](&err)
	if err != nil {
		return nil, misbuilt(m.Name, err)
	}
	splits, sizes, err := splitsOf(ctx, source)
	if err != nil {
		return nil, err
	}

	mapSplit := func(ctx context.Context, task *runtime.Task) error {
		s := newSession(ctx, task)
		defer s.report()
		out := newKeeper(s, keys, values)
		return splits[task.Partition].feed(s, func(key IK, value IV) error { return m.Map(key, value, out) })
	}
	stage := runtime.Stage{Name: "map", Splits: sizes, Origins: originsOf(splits), Lists: 1, Run: mapSplit}
	outcome, err := orLocal(on).Execute(ctx, &runtime.Job{Name: m.Name, Setup: []runtime.Stage{stage}})
	if err != nil {
		return nil, err
	}
	pairs := newPairs(m.Name, outcome, keys, values)
	pairs.joined = true
	return pairs, nil
}
