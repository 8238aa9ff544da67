package lines_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/rondo/rondo/iterate"
	"github.com/rondo/rondo/jobs/lines"
)

func Example() {
	ctx := context.Background()
	comments, err := iterate.Mapper[lines.Place, string, int64, string]{
		Map: func(place lines.Place, line string, out *iterate.Emitter[int64, string]) error {
			if comment, found := strings.CutPrefix(line, "# "); found {
				out.Emit(place.Line, comment)
			}
			return nil
		},
	}.Run(ctx, lines.Of("../../examples/links.tsv").Numbered(), nil)
	if err != nil {
		log.Fatal(err)
	}
	defer comments.Close()
	fmt.Println(comments.Each(ctx, func(line int64, comment string) error {
		_, err := fmt.Printf("%d: %.35s\n", line, comment)
		return err
	}))
	// Output:
	// 1: The links of a made-up project site
	// <nil>
}
