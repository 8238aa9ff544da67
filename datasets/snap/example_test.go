package snap_test

import (
	"fmt"

	"github.com/rondo/rondo/datasets/snap"
)

func ExampleFind() {
	g, _ := snap.Find("web-google")
	fmt.Println(g.Name, g.Directed, g.Nodes, g.Edges)
	_, err := snap.Find("web-Gogle")
	fmt.Println(err)
	// Output:
	// web-Google true 875713 5105039
	// the SNAP catalogue has no graph "web-Gogle"; did you mean web-Google?
}

func ExampleGraph_Check() {
	g, _ := snap.Find("wiki-Vote")
	fmt.Println(g.Check(7115, 100_000))
	// Output: snap:wiki-Vote differs from the published counts: it has 100000 rows of edges, not 103689
}
