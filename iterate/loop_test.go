package iterate_test

import (
	"context"
	"iter"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rondo/rondo/iterate"
)

// sourceOf has a split for every few pairs.
func sourceOf[K, V any](pairs []pair[K, V]) (splits iterate.Splits[K, V]) {
	for chunk := range slices.Chunk(pairs, 7) {
		splits = append(splits, iterate.Split[K, V]{Read: func(_ context.Context, feed *iterate.Feed[K, V]) error {
			for _, p := range chunk {
				if err := feed.Put(p.key, p.value); err != nil {
					return err
				}
			}
			return nil
		}})
	}
	return splits
}

type (
	walksLoop = iterate.Loop[string, string, int, int, int, int]
	walksStep = iterate.Step[string, int, int, int]
)

// walks passes each value along the static links. The global value adds up the
// tallies, and goes into every value.
func walks(rounds int) walksLoop {
	return walksLoop{
		Name: "walks", Global: 5,
		Map: func(_ string, value int, targets iter.Seq[string], s *walksStep) error {
			place := 0
			for target := range targets {
				place++
				s.Emit(target, value*place)
			}
			*s.Tally += value
			return nil
		},
		Reduce: func(_ string, old int, messages iter.Seq[int], s *walksStep) (int, error) {
			return 3*old + sum(slices.Collect(messages)) + *s.Global + s.Round, nil
		},
		Drive: func(round int, global *int, tallies []int) bool {
			*global += sum(tallies)
			return round == rounds
		},
	}
}

func walksByMaps(first map[string]int, links []pair[string, string], rounds int) (values map[string]int, global int) {
	values, global = maps.Clone(first), 5
	for _, link := range links {
		values[link.key] += 0
	}
	for round := 0; ; round++ {
		last := maps.Clone(values)
		if global += sum(slices.Collect(maps.Values(values))); round == rounds {
			return values, global
		}
		for key := range values {
			values[key] *= 3
		}
		places := map[string]int{}
		for _, link := range links {
			places[link.key]++
			values[link.value] += last[link.key] * places[link.key]
		}
		for key := range values {
			values[key] += global + round + 1
		}
	}
}

func TestALoopMatchesPlainMapsOnEveryExecutor(t *testing.T) {
	ctx := t.Context()
	rapid.Check(t, func(t *rapid.T) {
		key, rounds := rapid.SampledFrom(anyKeys(t)), rapid.IntRange(0, 3).Draw(t, "rounds")
		first := rapid.MapOfN(key, rapid.Int(), 0, 10).Draw(t, "first values")
		links := rapid.SliceOf(rapid.Custom(func(t *rapid.T) pair[string, string] {
			return pair[string, string]{key.Draw(t, ""), key.Draw(t, "")}
		})).Draw(t, "links")
		loop := walks(rounds)
		if loop.Partition = anyPartitioner(t); rapid.Bool().Draw(t, "combines") {
			loop.Combine = func(a, b int) int { return a + b }
		}
		values, global := walksByMaps(first, links, rounds)
		for _, on := range executors {
			result, err := loop.Run(ctx, sourceOf(inKeyOrder(first)), sourceOf(links), on)
			got, counters, err := readAll(result.Pairs, err)
			if want := inKeyOrder(values); err != nil || !slices.Equal(got, want) || result.Global != global || result.Rounds != rounds {
				t.Fatalf("%+v: got %v, %+v and %v, want %v and %d", on, got, result, err, want, global)
			}
			// The links cross once, and then only a message for each.
			if got, want := counters["shuffle_records"], int64(len(first)+len(links)*(rounds+2)); got > want || loop.Combine == nil && got != want {
				t.Fatalf("%d records were shuffled, want %d", got, want)
			}
		}
	})
}

func inKeyOrder(values map[string]int) (pairs []pair[string, int]) {
	for _, key := range slices.Sorted(maps.Keys(values)) {
		pairs = append(pairs, pair[string, int]{key, values[key]})
	}
	return pairs
}

func TestALoopSkipsAKeyWithoutATrace(t *testing.T) {
	loop := walks(1)
	mapKey, reduce := loop.Map, loop.Reduce
	loop.Map = func(key string, value int, targets iter.Seq[string], s *walksStep) error {
		if err := mapKey(key, value, targets, s); key != "a" || s.Round > 0 {
			return err
		}
		return errBroken
	}
	loop.Reduce = func(key string, old int, messages iter.Seq[int], s *walksStep) (int, error) {
		if key == "c" {
			return -1, errBroken
		}
		return reduce(key, old, messages, s)
	}
	first := sourceOf([]pair[string, int]{{"a", 1}, {"b", 10}, {"c", 100}})
	links := sourceOf([]pair[string, string]{{"a", "b"}, {"b", "a"}})
	if _, err := loop.Run(t.Context(), first, links, nil); err == nil || err.Error() != `walks: round 0: key "a": broken` {
		t.Error(err)
	}
	result, err := loop.Run(t.Context(), first, links, iterate.Local{SkipBad: 2, Skipped: func(error) {}})
	// After round 0 the global value is 5 + 10 + 100.
	got, _, err := readAll(result.Pairs, err)
	if want := []pair[string, int]{{"a", 3 + 10 + 116}, {"b", 30 + 116}, {"c", 100}}; err != nil || !slices.Equal(got, want) {
		t.Error(got, err)
	}
}

func TestALoopRefusesTwoFirstValuesAndMissingFunctions(t *testing.T) {
	_, err := walks(1).Run(t.Context(), sourceOf([]pair[string, int]{{"", 1}, {"b", 2}, {"", 3}}), nil, nil)
	if err == nil || !strings.Contains(err.Error(), `key "" has more than one first value`) {
		t.Error(err)
	}
	if _, err := (walksLoop{}).Run(t.Context(), nil, nil, nil); err == nil || !strings.Contains(err.Error(), "are needed") {
		t.Error(err)
	}
}
