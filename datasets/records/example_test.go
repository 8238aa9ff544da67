package records_test

import (
	"context"
	"fmt"
	"log"

	"github.com/rondo/rondo/datasets/records"
)

func Example() {
	type sale struct {
		City   string
		Amount float64 `column:"amount in EUR"`
	}
	ctx := context.Background()
	splits, err := records.Of[sale](records.Options{}, "testdata/sales.csv").Splits(ctx)
	if err != nil {
		log.Fatal(err)
	}
	for _, split := range splits {
		err := split.Read(ctx, nil, func(at records.Place, s sale, bad error) error {
			if bad != nil {
				fmt.Println(at.Row, bad)
			} else {
				fmt.Println(at.Row, s.City, s.Amount)
			}
			return nil
		})
		if err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// 4 Paris 12.5
	// 5 column 2 ("amount in EUR"): "twelve" is not a number
	//   read as: separated by semicolons, header on line 3
	//   to mend: write it like 1234.5 or 1.2e3, with no thousands marks
	// 6 Paris 7
	// 7 Nice 3.25
}
