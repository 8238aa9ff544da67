package main

import (
	"context"
	"log"
)

// The expected ranks are from an exact solve in fractions.
func Example() {
	if err := printTop(context.Background(), "../links.tsv"); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 0.211029 docs
	// 0.136651 install
	// 0.104847 tutorial
	// 0.091805 home
	// 0.091529 reference
}
