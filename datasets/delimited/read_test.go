package delimited

import (
	"context"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/input"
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

// expectEdges compares the edges of text with want, in any order.
func expectEdges(t tester, text string, o Options, threads int, want []string) Summary {
	got, sum, err := read(t, text, o, threads)
	if want = slices.Sorted(slices.Values(want)); err != nil || !slices.Equal(got, want) || sum.Edges != int64(len(want)) {
		t.Fatalf("%.400q with %+v\n got %.400s, %+v, %v\nwant %.400s", text, o, fmt.Sprintf("%q", got), sum, err, fmt.Sprintf("%q", want))
	}
	return sum
}

// expectFault wants an error about one line of the file f, with each of the phrases.
func expectFault(t tester, err error, line int64, phrases ...string) {
	fault := new(input.Error)
	if !errors.As(err, &fault) || fault.File != "f" || fault.Line != line {
		t.Fatalf("got %v, want a fault at f:%d", err, line)
	}
	for _, phrase := range phrases {
		if !strings.Contains(err.Error(), phrase) {
			t.Fatalf("%v\nlacks %q", err, phrase)
		}
	}
}

func inUTF16(text string, order binary.AppendByteOrder) string {
	var encoded []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		encoded = order.AppendUint16(encoded, unit)
	}
	return string(encoded)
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
