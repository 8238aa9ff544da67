package iterate

import "context"

// Transform returns a source whose records are what change makes of another's.
// Change is a map function that runs inside the job that reads the source, so
// nothing is stored in between. It should return any error from put.
func Transform[InKey, InValue, K, V any](source Source[InKey, InValue], change func(key InKey, value InValue, put func(K, V) error) error) Source[K, V] {
	return sourceFunc[K, V](func(ctx context.Context) ([]Split[K, V], error) {
		inner, sizes, err := splitsOf(ctx, source)
		splits := make([]Split[K, V], len(inner))
		for i, split := range inner {
			read := func(_ context.Context, feed *Feed[K, V]) error {
				return split.feed(feed.session, func(key InKey, value InValue) error { return change(key, value, feed.mapOne) })
			}
			splits[i] = Split[K, V]{Name: split.Name, Path: split.Path, Bytes: sizes[i], Read: read, origin: split.origin}
		}
		return splits, err
	})
}

// Concat returns the records of several sources, in turn. A job that joins them
// sees the values of an earlier source first.
func Concat[K, V any](sources ...Source[K, V]) Source[K, V] {
	return sourceFunc[K, V](func(ctx context.Context) (all []Split[K, V], _ error) {
		for _, source := range sources {
			splits, _, err := splitsOf(ctx, source)
			if err != nil {
				return nil, err
			}
			all = append(all, splits...)
		}
		return all, nil
	})
}

type sourceFunc[K, V any] func(context.Context) ([]Split[K, V], error)

func (f sourceFunc[K, V]) Splits(ctx context.Context) ([]Split[K, V], error) { return f(ctx) }
