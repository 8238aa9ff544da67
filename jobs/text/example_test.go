package text_test

import (
	"context"
	"fmt"
	"log"

	"github.com/rondo/rondo/jobs/lines"
	"github.com/rondo/rondo/jobs/text"
)

// The expected counts are from grep -ow.
func Example() {
	ctx := context.Background()
	counts, err := text.WordCount(ctx, lines.Of("../../examples/links.tsv"), nil)
	if err != nil {
		log.Fatal(err)
	}
	defer counts.Close()
	fmt.Println(counts.Each(ctx, func(word string, count int64) error {
		if word == "docs" || word == "home" {
			fmt.Println(word, count)
		}
		return nil
	}))
	// Output:
	// docs 11
	// home 8
	// <nil>
}
