package sites_test

import (
	"context"
	"fmt"
	"log"

	"github.com/rondo/rondo/runtime/sites"
)

func ExampleRead() {
	file, err := sites.Read(context.Background(), "testdata/sites.toml")
	if err != nil {
		log.Fatal(err) // it names the line and the key
	}
	fmt.Println(file.Sites())
	// Output: [eu us]
}
