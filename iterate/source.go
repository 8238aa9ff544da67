package iterate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/rondo/rondo/runtime"
)

// A Source is the input of a key/value job. The packages jobs/lines and
// jobs/rows read files, and the [Pairs] of an earlier job are a Source too.
type Source[K, V any] interface {
	// Splits cuts the input at record boundaries, in a way that depends on it alone.
	Splits(ctx context.Context) ([]Split[K, V], error)
}

// A Split is the input of one task.
type Split[K, V any] struct {
	// Name is for messages.
	Name string
	// Path is the input that it reads, if Name does not start with that. In a job over sites, it runs beside it.
	Path string
	// Bytes is its stored size, for progress, or 0 if that is not known.
	Bytes int64
	// Read gives each record to the feed. It may run beside other splits' Read,
	// and an executor that loses a task may call it again.
	Read func(ctx context.Context, feed *Feed[K, V]) error

	origin runtime.Origin
}

// Splits is the simplest [Source].
type Splits[K, V any] []Split[K, V]

// Splits returns s.
func (s Splits[K, V]) Splits(context.Context) ([]Split[K, V], error) { return s, nil }

// A Feed takes a split's records to the map function. It is for one goroutine.
type Feed[K, V any] struct {
	// Where, which Read may set, names the current record, as in "a.txt:12". By
	// default that is the split's name and the record's number in it.
	Where func() string

	session *session
	mapOne  func(K, V) error
	// These are the split's so far.
	records, bytes int64
}

// Put maps a record. Read should return any error.
func (f *Feed[K, V]) Put(key K, value V) error {
	f.records++
	ok, err := f.session.attempt(func() error { return f.mapOne(key, value) }, f.Where)
	if ok {
		f.session.counts[mapInputRecords]++
	}
	return err
}

// Bad reports a record that cannot be parsed, with a fault that leaves out its
// place. It returns nil if the record is skipped.
func (f *Feed[K, V]) Bad(fault error) error {
	f.records++
	return f.session.skip(fault, f.Where)
}

// Advance says that more of the split's stored bytes have been read.
func (f *Feed[K, V]) Advance(bytes int64) {
	f.session.counts[mapInputBytes] += bytes
	f.session.task.Advance(bytes)
	f.session.report()
	if f.bytes += bytes; f.session.task.SampleBytes > 0 && f.bytes >= f.session.task.SampleBytes {
		f.session.fail(errSampled)
	}
}

var errSampled = errors.New("the sample is complete")

// Reserve comes before Read holds more than 2 MiB, up to a few times
// [Feed.MaxRecordBytes]. If memory is short, it waits for its turn.
func (f *Feed[K, V]) Reserve(bytes int) error { return f.session.task.Reserve(bytes) }

// MaxRecordBytes returns the size, 1 MiB or more, past which Read should refuse a record.
func (f *Feed[K, V]) MaxRecordBytes() int { return f.session.task.MaxRecordBytes }

// splitsOf takes nil for no input, and returns at least one split.
func splitsOf[K, V any](ctx context.Context, source Source[K, V]) (splits []Split[K, V], sizes []int64, err error) {
	if source != nil {
		if err := protect(func() (err error) { splits, err = source.Splits(ctx); return err }); err != nil {
			return nil, nil, withStack(err)
		}
	}
	if len(splits) == 0 {
		splits = Splits[K, V]{{Read: func(context.Context, *Feed[K, V]) error { return nil }}}
	}
	for _, split := range splits {
		if split.Read == nil {
			return nil, nil, fmt.Errorf("the split %q has no Read function", split.Name)
		}
		sizes = append(sizes, split.Bytes)
	}
	return splits, sizes, nil
}

func originsOf[K, V any](splits []Split[K, V]) []runtime.Origin {
	origins := make([]runtime.Origin, len(splits))
	for i, split := range splits {
		origins[i] = split.origin
		origins[i].File = cmp.Or(split.Path, split.Name)
	}
	return origins
}

// feed runs a split through a map function.
func (split Split[K, V]) feed(s *session, mapOne func(K, V) error) error {
	name := cmp.Or(split.Name, fmt.Sprint("split ", s.task.Partition))
	f := &Feed[K, V]{session: s, mapOne: mapOne}
	f.Where = func() string { return fmt.Sprintf("%s: record %d", name, f.records) }
	err := protect(func() error { return split.Read(s.ctx, f) })
	switch {
	case errors.Is(s.err, errSampled):
		s.err = nil
		return nil
	case s.err != nil: // even if Read has dropped it
		return s.err
	case errors.Is(err, runtime.ErrPanic):
		return withStack(fmt.Errorf("%s: %w", name, err))
	case err != nil && s.ctx.Err() == nil && !strings.Contains(err.Error(), split.Name):
		return fmt.Errorf("%s: %w", name, err)
	}
	return err
}
