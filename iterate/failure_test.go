package iterate_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/rondo/rondo/iterate"
	"github.com/rondo/rondo/runtime"
)

var errBroken = errors.New("broken")

// sums adds up the numbers by their last digit. Trouble is called late in each step.
func sums(trouble func(step string, n int) error) iterate.Job[int, int, int, int, int] {
	return iterate.Job[int, int, int, int, int]{
		Name: "sums",
		Map: func(n, _ int, out *iterate.Emitter[int, int]) error {
			out.Emit(n%10, n)
			out.Count("mapped", 1)
			return trouble("map", n)
		},
		Combine: func(a, b int) int {
			if err := trouble("combine", b); err != nil {
				panic(err)
			}
			return a + b
		},
		Reduce: func(digit int, values iter.Seq[int], out *iterate.Output[int]) error {
			out.Emit(sum(slices.Collect(values)))
			out.Count("reduced", 1)
			return trouble("reduce", digit)
		},
	}
}

func TestAFailureNamesTheFirstBadRecord(t *testing.T) {
	for step, want := range map[string]string{"map": "sums: part0: record 8: ", "combine": "sums: part0: record 11: ", "reduce": "sums: key 7: "} {
		for _, threads := range []int{1, 4} {
			fail := func() error { return errBroken }
			job := sums(func(at string, n int) error {
				if at == step && n >= 7 {
					return fail()
				}
				return nil
			})
			_, err := job.Run(t.Context(), numbers(20, 20, 20), iterate.Threads(threads))
			if step != "combine" && (!errors.Is(err, errBroken) || err.Error() != want+"broken") {
				t.Errorf("got %v, want %sbroken", err, want)
			}
			fail = func() error { panic("boom") }
			_, err = job.Run(t.Context(), numbers(20, 20, 20), iterate.Threads(threads))
			if !errors.Is(err, runtime.ErrPanic) || !strings.HasPrefix(err.Error(), want+"panic: boom\n") || !strings.Contains(err.Error(), "failure_test.go") {
				t.Errorf("got %v, want %spanic", err, want)
			}
		}
	}
}

func TestWhatFailsTwiceIsSkippedAndCountsNothing(t *testing.T) {
	for allowed := range int64(5) {
		var mu sync.Mutex
		tries := map[string]int{}
		job := sums(func(step string, n int) error {
			mu.Lock()
			defer mu.Unlock()
			place := fmt.Sprint(step, n)
			switch tries[place]++; {
			case place == "map11":
				panic("boom")
			case place == "map2", place == "reduce9", (place == "map3" || place == "reduce4") && tries[place] == 1:
				return errBroken
			}
			return nil
		})
		var skipped []string
		on := iterate.Local{Threads: 2, SkipBad: allowed, Skipped: func(fault error) { skipped = append(skipped, fault.Error()) }}
		got, counters, err := readAll(job.Run(t.Context(), numbers(10, 5), on))
		if allowed < 3 {
			if !errors.Is(err, runtime.ErrBadRecord) || len(skipped) != int(allowed) {
				t.Errorf("with %d allowed, skipped %q and got %v", allowed, skipped, err)
			}
			continue
		}
		slices.Sort(skipped)
		want := []pair[int, int]{{0, 10}, {1, 1}, {2, 12}, {3, 16}, {4, 18}, {5, 5}, {6, 6}, {7, 7}, {8, 8}}
		if err != nil || !slices.Equal(got, want) || strings.Join(skipped, "|") != "key 9: broken|part0: record 3: broken|part1: record 2: panic: boom" {
			t.Fatal(got, skipped, err)
		}
		for name, want := range map[string]int64{
			"mapped": 13, "map_input_records": 13, "map_output_records": 13, "reduced": 9, "reduce_input_keys": 9, "reduce_output_records": 9, "skipped_records": 3,
		} {
			if counters[name] != want || tries["map2"] != 2 {
				t.Errorf("%s is %d, want %d; tries: %v", name, counters[name], want, tries)
			}
		}
	}
}

func TestWhatCannotBeTakenBackIsNotSkipped(t *testing.T) {
	job := iterate.Mapper[int, int, int, int]{Map: func(_, _ int, out *iterate.Emitter[int, int]) error {
		for n := range 1 << 17 {
			out.Emit(n, n)
		}
		return errBroken
	}}
	_, err := job.Run(t.Context(), numbers(1), iterate.Local{SkipBad: 5, Memory: runtime.LeastMemory})
	if !errors.Is(err, errBroken) || !strings.Contains(err.Error(), "cannot be skipped") {
		t.Error(err)
	}
}

func TestASourceCanNeitherHideAFailureNorCrashTheJob(t *testing.T) {
	job := sums(func(string, int) error { return errBroken })
	for want, read := range map[string]func(*iterate.Feed[int, int]) error{
		"sums: own: record 1: broken": func(feed *iterate.Feed[int, int]) error { _ = feed.Put(1, 1); return nil },
		"sums: own: record 1: torn":   func(feed *iterate.Feed[int, int]) error { return feed.Bad(errors.New("torn")) },
		"sums: own: lost":             func(*iterate.Feed[int, int]) error { return errors.New("lost") },
		"sums: own: panic: boom":      func(*iterate.Feed[int, int]) error { panic("boom") },
	} {
		source := iterate.Splits[int, int]{{Name: "own", Read: func(_ context.Context, feed *iterate.Feed[int, int]) error { return read(feed) }}}
		if _, err := job.Run(t.Context(), source, nil); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestMistakesInAJobAreExplained(t *testing.T) {
	type job = iterate.Job[int, int, string, int, int]
	counting := func(name func(int) string) func(*job) {
		return func(j *job) {
			j.Map = func(n, _ int, out *iterate.Emitter[string, int]) error { out.Count(name(n), 1); return nil }
		}
	}
	for want, spoil := range map[string]func(*job){
		"a Map function is needed": func(j *job) { j.Map = nil },
		"needs Reduce":             func(j *job) { j.Combine = func(a, _ int) int { return a } },
		"between 1 and 4096":       func(j *job) { j.Partition = iterate.ByHash[string](5000) },
		"record 1: panic: the partition function chose 2": func(j *job) { j.Partition = iterate.ByFunc(2, func(string) int { return 2 }) },
		"is built in":            counting(func(int) string { return "spilled_bytes" }),
		"limit of 1000 counters": counting(func(n int) string { return fmt.Sprint(n) }),
		"record 3: a record is too large": func(j *job) {
			*j = sortBy(func(n int) string { return strings.Repeat("x", n<<20) }, j.Partition)
		},
	} {
		j := sortBy(func(int) string { return "" }, iterate.Partitioner[string]{})
		spoil(&j)
		if _, err := j.Run(t.Context(), numbers(2000), iterate.Local{Memory: runtime.LeastMemory}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	pointers := iterate.Mapper[int, int, int, *int]{Map: func(int, int, *iterate.Emitter[int, *int]) error { return nil }}
	if _, err := pointers.Run(t.Context(), nil, nil); err == nil || !strings.Contains(err.Error(), "*int cannot be shuffled") {
		t.Error(err)
	}
}

// unreadable can be written, but not read back.
type unreadable struct{}

func (unreadable) MarshalBinary() ([]byte, error) { return nil, nil }
func (*unreadable) UnmarshalBinary([]byte) error  { return errBroken }

func TestNoPanicCrossesTheAPI(t *testing.T) {
	job := iterate.Mapper[int, int, int, unreadable]{Map: func(n, _ int, out *iterate.Emitter[int, unreadable]) error {
		out.Emit(n, unreadable{})
		return nil
	}}
	if _, _, err := readAll(job.Run(t.Context(), numbers(1), nil)); err == nil || !strings.Contains(err.Error(), "broken") {
		t.Error(err)
	}
	var failed *iterate.Pairs[int, int]
	defer failed.Close()
	if _, err := job.Run(t.Context(), failed, nil); !errors.Is(err, runtime.ErrPanic) {
		t.Error(err)
	}
}

func TestLargeRecordsTakeTurnsOnAnyThreads(t *testing.T) {
	const memory = 45 << 20
	large := strings.Repeat("x", memory/10)
	var holders, crowded atomic.Int64
	job := iterate.Job[int, int, int, string, string]{Map: func(n, _ int, out *iterate.Emitter[int, string]) error {
		if out.Emit(n, large); holders.Add(1) > 1 {
			crowded.Add(1)
		}
		out.Emit(n, large)
		holders.Add(-1)
		return nil
	}}
	got, _, err := readAll(job.Run(t.Context(), numbers(1, 1, 1, 1, 1, 1), iterate.Local{Threads: 64, Memory: memory}))
	if err != nil || len(got) != 12 || crowded.Load() > 0 {
		t.Error(len(got), crowded.Load(), err)
	}
}
