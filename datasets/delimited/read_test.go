package delimited

import (
	"context"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rondo/rondo/graph"
)

// TestMain fixes the seed of the property tests; -rapid.seed overrides it.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

// tester is a *testing.T or a *rapid.T.
type tester interface {
	Context() context.Context
	Fatalf(format string, args ...any)
}

// read returns the edges of text as listEdges writes them.
func read(t tester, text string, o Options, threads int) ([]string, Summary, error) {
	b := graph.NewBuilder(graph.Rules{})
	b.Threads = threads
	sum, err := ReadEdges(t.Context(), b, "f", strings.NewReader(text), o)
	if err != nil {
		return nil, sum, err
	}
	return listEdges(t, b), sum, nil
}

// listEdges returns "source>target" or "source>target=weight" for each edge, sorted.
func listEdges(t tester, b *graph.Builder) []string {
	g, err := b.Build(t.Context())
	if err != nil {
		t.Fatalf("%v", err)
	}
	var edges []string
	for e := range g.All() {
		edge := g.Name(e.Source) + ">" + g.Name(e.Target)
		if g.Weighted() {
			edge += fmt.Sprint("=", e.Weight)
		}
		edges = append(edges, edge)
	}
	slices.Sort(edges)
	return edges
}
