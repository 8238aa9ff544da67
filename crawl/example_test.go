package crawl_test

import (
	"context"
	"fmt"
	"log"

	"github.com/rondo/rondo/crawl"
)

func Example() {
	ctx := context.Background()
	links, err := crawl.Extract(ctx, []string{"../examples/site"}, crawl.Options{BaseURL: "https://example.org/", Internal: true})
	if err != nil {
		log.Fatal(err)
	}
	defer links.Close()
	err = links.Each(ctx, func(link crawl.Link) error {
		_, err := fmt.Println(link.Source, link.Target, link.Anchor)
		return err
	})
	fmt.Println(links.Summary.Links.LeftOut, err)
	// Output:
	// https://example.org/ https://example.org/docs/ Manual
	// https://example.org/docs/ https://example.org/ Home
	// https://example.org/docs/ https://example.org/docs/install.html How to install
	// https://example.org/docs/install.html https://example.org/docs/ Back
	// map[external:1 not_http:1 repeated:1] <nil>
}
