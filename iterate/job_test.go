package iterate_test

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"iter"
	"maps"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rondo/rondo/iterate"
	"github.com/rondo/rondo/runtime"
)

// executors must all give the same result.
var executors = []iterate.Local{
	{Threads: 1}, {Threads: 5}, {Threads: 1, Memory: runtime.LeastMemory}, {Threads: 3, Memory: 64 << 20, SkipBad: 1},
}

// numbers is a source of 0, 1, 2 and so on, in splits of the given sizes.
func numbers(sizes ...int) iterate.Splits[int, int] {
	var splits iterate.Splits[int, int]
	first := 0
	for i, size := range sizes {
		start := first
		first += size
		read := func(_ context.Context, feed *iterate.Feed[int, int]) error {
			for n := start; n < start+size; n++ {
				if err := feed.Put(n, n); err != nil {
					return err
				}
			}
			feed.Advance(int64(size))
			return nil
		}
		splits = append(splits, iterate.Split[int, int]{Name: fmt.Sprint("part", i), Bytes: int64(size), Read: read})
	}
	return splits
}

type pair[K, V any] struct {
	key   K
	value V
}

func readAll[K, V any](pairs *iterate.Pairs[K, V], err error) (all []pair[K, V], counters map[string]int64, _ error) {
	if err != nil {
		return nil, nil, err
	}
	defer pairs.Close()
	err = pairs.Each(context.Background(), func(key K, value V) error {
		all = append(all, pair[K, V]{key, value})
		return nil
	})
	return all, pairs.Counters, err
}

func join(_ string, values iter.Seq[string], out *iterate.Output[string]) error {
	out.Emit(strings.Join(slices.Collect(values), ""))
	return nil
}

func anyPartitioner(t *rapid.T) iterate.Partitioner[string] {
	n := rapid.IntRange(1, 9).Draw(t, "partitions")
	return rapid.SampledFrom([]iterate.Partitioner[string]{
		{}, iterate.ByRange[string](n), iterate.ByHash[string](n), iterate.ByFunc(n, func(key string) int { return len(key) % n }),
	}).Draw(t, "partitioner")
}

func anyKeys(t *rapid.T) []string {
	stem := rapid.SampledFrom([]string{"", "", strings.Repeat("k", 126)})
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) string { return stem.Draw(t, "") + rapid.StringMatching(`[\x00ab]{0,3}`).Draw(t, "") }), 1, 40).Draw(t, "keys")
}

func TestAJobMatchesAMapOfListsOnEveryExecutor(t *testing.T) {
	ctx := t.Context()
	rapid.Check(t, func(t *rapid.T) {
		keys, sizes := anyKeys(t), rapid.SliceOfN(rapid.IntRange(0, 60), 0, 6).Draw(t, "splits")
		emit := func(n int, emit func(key, value string)) {
			for i := range n % 3 {
				emit(keys[(n*7+i)%len(keys)], fmt.Sprint(n, ";"))
			}
		}
		job := iterate.Job[int, int, string, string, string]{
			Map:       func(n, _ int, out *iterate.Emitter[string, string]) error { emit(n, out.Emit); return nil },
			Partition: anyPartitioner(t),
		}
		var want []pair[string, string]
		for n := range sum(sizes) {
			emit(n, func(key, value string) { want = append(want, pair[string, string]{key, value}) })
		}
		slices.SortStableFunc(want, func(a, b pair[string, string]) int { return strings.Compare(a.key, b.key) })

		if rapid.Bool().Draw(t, "reduces") {
			job.Reduce, want = join, joined(want)
			if rapid.Bool().Draw(t, "combines") {
				job.Combine = func(a, b string) string { return a + b }
			}
		}
		for _, on := range executors {
			if got, _, err := readAll(job.Run(ctx, numbers(sizes...), on)); err != nil || !slices.Equal(got, want) {
				t.Fatalf("%+v: got %q and %v, want %q", on, got, err, want)
			}
		}
	})
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}

func joined(sorted []pair[string, string]) (all []pair[string, string]) {
	for _, p := range sorted {
		if last := len(all) - 1; last >= 0 && all[last].key == p.key {
			all[last].value += p.value
		} else {
			all = append(all, p)
		}
	}
	return all
}

func TestFloatSumsDoNotDependOnTheExecutor(t *testing.T) {
	const keys, records = 100_000, 500_000
	job := iterate.Job[int, int, int32, float64, float64]{
		Map: func(n, _ int, out *iterate.Emitter[int32, float64]) error {
			random := rand.New(rand.NewPCG(uint64(n), 1))
			out.Emit(random.Int32N(keys)>>random.IntN(8), random.ExpFloat64())
			return nil
		},
		Combine: func(a, b float64) float64 { return a + b },
		Reduce: func(_ int32, values iter.Seq[float64], out *iterate.Output[float64]) error {
			total := 0.0
			for value := range values {
				total += value
			}
			out.Emit(total)
			return nil
		},
	}
	var want []pair[int32, float64]
	for _, on := range executors {
		got, counters, err := readAll(job.Run(t.Context(), numbers(records/2, records/2), on))
		if want == nil {
			want = got
		}
		if err != nil || !slices.Equal(got, want) || counters["shuffle_records"] > records/2 {
			t.Errorf("%+v gave other sums, or combined too little: %v, %v", on, counters, err)
		}
	}
}

func TestAKeyMayBeLargerThanMemoryAndBeReadAgain(t *testing.T) {
	const records = 30_000
	type padded struct {
		n       int
		Padding [1000]byte
	}
	job := iterate.Job[int, int, bool, padded, int]{
		Map: func(n, _ int, out *iterate.Emitter[bool, padded]) error {
			out.Emit(n == records, padded{n: n})
			return nil
		},
		Reduce: func(last bool, values iter.Seq[padded], out *iterate.Output[int]) error {
			for _, stop := range []int{500, records, 5, records + 1} {
				inOrder := 0
				for value := range values {
					if value.n != inOrder && !last || inOrder == stop {
						break
					}
					inOrder++
				}
				out.Emit(inOrder)
			}
			return nil
		},
		Partition: iterate.ByHash[bool](1),
	}
	got, counters, err := readAll(job.Run(t.Context(), numbers(records/2, records/2+1), iterate.Local{Memory: runtime.LeastMemory}))
	want := []pair[bool, int]{{false, 500}, {false, records}, {false, 5}, {false, records}, {true, 1}, {true, 1}, {true, 1}, {true, 1}}
	if err != nil || !slices.Equal(got, want) || counters["reduce_input_records"] != records+1 || counters["reduce_input_bytes"] < 2*runtime.LeastMemory {
		t.Error(got, counters, err)
	}
}

// sortBy is a job that only sorts.
func sortBy(key func(n int) string, p iterate.Partitioner[string]) iterate.Job[int, int, string, int, int] {
	return iterate.Job[int, int, string, int, int]{Name: "sort", Partition: p, Map: func(n, _ int, out *iterate.Emitter[string, int]) error {
		out.Emit(key(n), n)
		return nil
	}}
}

func TestPartitionsAreEvenAndAsAsked(t *testing.T) {
	const partitions, records = 8, 80_000
	skewed := func(n int) string { return fmt.Sprintf("https://example.org/%010d", n*n) }
	for name, p := range map[string]iterate.Partitioner[string]{
		"range": iterate.ByRange[string](partitions), "hash": iterate.ByHash[string](partitions),
	} {
		pairs, err := sortBy(skewed, p).Run(t.Context(), numbers(100, 60_000, 0, 19_900), nil)
		if err != nil || pairs.Partitions() != partitions {
			t.Fatal(name, err)
		}
		var all []int
		for p := range partitions {
			before := len(all)
			err := pairs.EachIn(t.Context(), p, func(_ string, n int) error { all = append(all, n); return nil })
			if size := len(all) - before; err != nil || size < records/partitions*9/10 || size > records/partitions*11/10 {
				t.Errorf("%s: partition %d has %d keys (%v)", name, p, size, err)
			}
		}
		if pairs.Close(); len(all) != records || slices.IsSorted(all) != (name == "range") {
			t.Errorf("%s: the partitions have %d keys, or the wrong ones", name, len(all))
		}
	}
}

func TestJobsChain(t *testing.T) {
	byLastDigit := sortBy(func(n int) string { return fmt.Sprint(n % 10) }, iterate.ByFunc(2, func(key string) int { return int(key[0]) % 2 }))
	sorted, err := byLastDigit.Run(t.Context(), numbers(7, 6), nil)
	if err != nil {
		t.Fatal(err)
	}
	swap := iterate.Mapper[string, int, int, string]{Map: func(digit string, n int, out *iterate.Emitter[int, string]) error {
		if n < 3 || n > 9 {
			out.Emit(n, digit)
		}
		return nil
	}}
	want := []pair[int, string]{{0, "0"}, {10, "0"}, {2, "2"}, {12, "2"}, {1, "1"}, {11, "1"}}
	for _, on := range executors {
		if got, _, err := readAll(swap.Run(t.Context(), sorted, on)); err != nil || !slices.Equal(got, want) {
			t.Error(got, err)
		}
	}
	sorted.Close()
	if _, err := swap.Run(t.Context(), sorted, nil); err == nil || !strings.Contains(err.Error(), "sort has been closed") {
		t.Error(err)
	}
}

func TestCountersAndEvents(t *testing.T) {
	job := iterate.Job[int, int, uint8, int32, int64]{
		Map: func(n, _ int, out *iterate.Emitter[uint8, int32]) error {
			out.Emit(uint8(n%3), 1)
			out.Emit(9, 1)
			out.Count("total", int64(n))
			return nil
		},
		Combine: func(a, b int32) int32 { return a + b },
		Reduce: func(key uint8, _ iter.Seq[int32], out *iterate.Output[int64]) error {
			if out.Count("total", 1000); key != 9 {
				out.Emit(0)
			}
			return nil
		},
	}
	want := map[string]int64{
		"map_input_records": 10, "map_input_bytes": 10, "map_output_records": 20, "map_output_bytes": 100,
		"shuffle_records": 8, "shuffle_bytes": 40, "spilled_bytes": 0, "skipped_records": 0,
		"reduce_input_keys": 4, "reduce_input_records": 8, "reduce_input_bytes": 40, "reduce_output_records": 3, "reduce_output_bytes": 27,
		"total": 4045,
	}
	for _, on := range executors {
		var events []runtime.Event
		on.Observe = func(e runtime.Event) { events = append(events, e) }
		if _, got, err := readAll(job.Run(t.Context(), numbers(5, 5), on)); err != nil || !maps.Equal(got, want) {
			t.Errorf("got %v and %v, want %v", got, err, want)
		}
		if first := events[0]; first.Stage != "map" || first.Done != 0.5 || !maps.Equal(events[len(events)-1].Counters, want) {
			t.Error(events)
		}
	}
}

func TestOneThreadRunsAJobInOrderOnTheCallersGoroutine(t *testing.T) {
	goroutine := func() string { return string(bytes.Fields(debug.Stack())[1]) }
	caller := goroutine()
	var steps []string
	step := func(what string, n int) {
		steps = append(steps, fmt.Sprint(what, n, strings.TrimPrefix(goroutine(), caller)))
	}
	pairs, err := iterate.Job[int, int, int, int, int]{
		Map: func(n, _ int, out *iterate.Emitter[int, int]) error {
			step("m", n)
			out.Emit(-n, 0)
			return nil
		},
		Reduce: func(n int, _ iter.Seq[int], out *iterate.Output[int]) error {
			step("r", n)
			out.Emit(0)
			return nil
		},
	}.Run(t.Context(), numbers(1, 2), iterate.Threads(1))
	if err != nil {
		t.Fatal(err)
	}
	defer pairs.Close()
	err = pairs.Each(t.Context(), func(n, _ int) error { step("s", n); return nil })
	if got := strings.Join(steps, " "); err != nil || got != "m0 m1 m2 r-2 r-1 r0 s-2 s-1 s0" {
		t.Error(got, err)
	}
}

// A spy keeps the job that it runs.
type spy struct{ job *runtime.Job }

func (s *spy) Execute(ctx context.Context, job *runtime.Job) (runtime.Outcome, error) {
	s.job = job
	return runtime.Local{}.Execute(ctx, job)
}

func TestATransformedSplitStaysBesideItsInput(t *testing.T) {
	source := iterate.Splits[int, int]{{Name: "one day", Path: "/logs/eu", Read: func(context.Context, *iterate.Feed[int, int]) error { return nil }}}
	same := iterate.Transform(source, func(key, value int, put func(int, int) error) error { return put(key, value) })
	var on spy
	if _, _, err := readAll(sortBy(func(int) string { return "" }, iterate.Partitioner[string]{}).Run(t.Context(), same, &on)); err != nil {
		t.Fatal(err)
	}
	if got := on.job.Setup[0].Origins[0].File; got != "/logs/eu" {
		t.Errorf("it runs beside %q", got)
	}
}

func TestSourcesComposeAndKeepTheirPlaces(t *testing.T) {
	twice := iterate.Transform(numbers(2, 1), func(n, _ int, put func(int, int) error) error { return cmp.Or(put(10*n, 0), put(10*n+1, 0)) })
	all := iterate.Concat(twice, nil, numbers(1))
	got, counters, err := readAll(sortBy(func(int) string { return "" }, iterate.Partitioner[string]{}).Run(t.Context(), all, nil))
	if fmt.Sprint(got) != "[{ 0} { 1} { 10} { 11} { 20} { 21} { 0}]" || counters["map_input_records"] != 4 || err != nil {
		t.Error(got, counters, err)
	}
	_, err = sortBy(func(n int) string { return fmt.Sprint(1 / (n - 21)) }, iterate.Partitioner[string]{}).Run(t.Context(), all, nil)
	if err == nil || !strings.HasPrefix(err.Error(), "sort: part1: record 1: panic") || strings.Count(err.Error(), "[running]") != 1 {
		t.Error(err)
	}
}
