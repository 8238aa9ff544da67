package rows_test

import (
	"context"
	"fmt"
	"iter"
	"log"

	"github.com/rondo/rondo/iterate"
	"github.com/rondo/rondo/jobs/rows"
)

func Example() {
	type sale struct {
		City   string
		Amount float64 `column:"amount in EUR"`
	}
	totals := iterate.Job[rows.Place, sale, string, float64, float64]{
		Map: func(_ rows.Place, s sale, out *iterate.Emitter[string, float64]) error {
			out.Emit(s.City, s.Amount)
			return nil
		},
		Reduce: func(_ string, amounts iter.Seq[float64], out *iterate.Output[float64]) error {
			total := 0.0
			for amount := range amounts {
				total += amount
			}
			out.Emit(total)
			return nil
		},
	}
	ctx := context.Background()
	pairs, err := totals.Run(ctx, rows.Of[sale](rows.Options{}, "testdata/sales.csv"), nil)
	if err != nil {
		log.Fatal(err)
	}
	defer pairs.Close()
	err = pairs.Each(ctx, func(city string, total float64) error {
		_, err := fmt.Println(city, total)
		return err
	})
	if err != nil {
		fmt.Println(err)
	}
	// Output:
	// Lyon 4
	// Paris 19.5
}
