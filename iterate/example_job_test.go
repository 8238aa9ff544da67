package iterate_test

import (
	"context"
	"fmt"
	"iter"
	"log"
	"slices"

	"github.com/rondo/rondo/iterate"
)

// readings is a source of one's own.
var readings = iterate.Splits[string, float64]{{
	Name: "readings",
	Read: func(_ context.Context, feed *iterate.Feed[string, float64]) error {
		for i, place := range []string{"roof", "cellar", "roof", "cellar"} {
			if err := feed.Put(place, []float64{20, 8, 31, 9}[i]); err != nil {
				return err
			}
		}
		return nil
	},
}}

func printPair(key string, value float64) error {
	_, err := fmt.Println(key, value)
	return err
}

// Values come in the order of the input, so the last less the first is the rise.
func ExampleJob() {
	ctx := context.Background()
	rises, err := iterate.Job[string, float64, string, float64, float64]{
		Map: func(place string, degrees float64, out *iterate.Emitter[string, float64]) error {
			out.Emit(place, degrees)
			return nil
		},
		Reduce: func(_ string, values iter.Seq[float64], out *iterate.Output[float64]) error {
			all := slices.Collect(values)
			out.Emit(all[len(all)-1] - all[0])
			return nil
		},
	}.Run(ctx, readings, nil)
	if err != nil {
		log.Fatal(err)
	}
	defer rises.Close()
	fmt.Println(rises.Each(ctx, printPair))
	// Output:
	// cellar 1
	// roof 11
	// <nil>
}

// Each place halves its distance to its highest reading, until all are within a degree.
func ExampleLoop() {
	type step = iterate.Step[string, float64, struct{}, bool]
	ctx := context.Background()
	result, err := iterate.Loop[string, float64, float64, float64, struct{}, bool]{
		Map: func(place string, estimate float64, readings iter.Seq[float64], s *step) error {
			distance := slices.Max(slices.Collect(readings)) - estimate
			s.Emit(place, distance/2)
			*s.Tally = *s.Tally || distance > 1
			return nil
		},
		Reduce: func(_ string, estimate float64, moves iter.Seq[float64], _ *step) (float64, error) {
			for move := range moves {
				estimate += move
			}
			return estimate, nil
		},
		Drive: func(_ int, _ *struct{}, far []bool) (stop bool) { return !slices.Contains(far, true) },
	}.Run(ctx, nil, readings, nil)
	if err != nil {
		log.Fatal(err)
	}
	defer result.Close()
	fmt.Println(result.Each(ctx, printPair), "after", result.Rounds, "rounds")
	// Output:
	// cellar 8.71875
	// roof 30.03125
	// <nil> after 5 rounds
}
