// Package readtest has what the tests of the text formats share.
package readtest

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/rondo/rondo/datasets/delimited"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/input"
)

// T is a *testing.T or a *rapid.T.
type T interface {
	Context() context.Context
	Helper()
	Fatalf(format string, args ...any)
}

// FixSeed fixes the seed of the property tests; -rapid.seed overrides it.
func FixSeed() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}

// Result is all that a user could see of a file.
type Result struct {
	delimited.Summary
	Graph *graph.Graph
	Err   error
}

// Load builds the graph that read adds to a builder of two threads.
func Load(t T, rules graph.Rules, read func(*graph.Builder) (delimited.Summary, error)) (r Result) {
	t.Helper()
	b := graph.NewBuilder(rules)
	b.Threads = 2
	if r.Summary, r.Err = read(b); r.Err != nil {
		return r
	}
	var err error
	if r.Graph, err = b.Build(t.Context()); err != nil {
		t.Fatalf("the file was read, but: %v", err)
	}
	return r
}

// Reader is the Read function of a format.
type Reader func(context.Context, *graph.Builder, string, io.Reader, delimited.Options) (delimited.Summary, error)

// Text reads text as the file f.
func (read Reader) Text(t T, text string, o delimited.Options) Result {
	t.Helper()
	return read.Stream(t, strings.NewReader(text), o)
}

// Stream reads r as the file f.
func (read Reader) Stream(t T, r io.Reader, o delimited.Options) Result {
	t.Helper()
	return Load(t, graph.Rules{}, func(b *graph.Builder) (delimited.Summary, error) { return read(t.Context(), b, "f", r, o) })
}

// File reads the file at path.
func (read Reader) File(t T, path string, o delimited.Options) Result {
	t.Helper()
	file, err := input.Open(t.Context(), path, nil)
	if err != nil {
		t.Fatalf("%v", err)
	}
	defer file.Close()
	return read.Stream(t, file, o)
}

// Parts lists each edge as "source>target" or "source>target=weight", and each
// node that has none by its name, sorted.
func (r Result) Parts() (parts []string) {
	g := r.Graph
	linked := make([]bool, g.Nodes())
	for e := range g.All() {
		part := g.Name(e.Source) + ">" + g.Name(e.Target)
		if g.Weighted() {
			part += fmt.Sprint("=", e.Weight)
		}
		parts = append(parts, part)
		linked[e.Source], linked[e.Target] = true, true
	}
	for node := range linked {
		if !linked[node] {
			parts = append(parts, g.Name(node))
		}
	}
	slices.Sort(parts)
	return parts
}

// Has wants these [Result.Parts], in any order.
func (r Result) Has(t T, want ...string) Result {
	t.Helper()
	if r.Err != nil {
		t.Fatalf("%v", r.Err)
	}
	if got, want := r.Parts(), slices.Sorted(slices.Values(want)); !slices.Equal(got, want) {
		t.Fatalf("read as %s\n got %.600s\nwant %.600s", r.Guessed, fmt.Sprintf("%q", got), fmt.Sprintf("%q", want))
	}
	return r
}

// Counts wants a graph of this size.
func (r Result) Counts(t T, nodes int, edges int64) Result {
	t.Helper()
	if r.Err != nil {
		t.Fatalf("%v", r.Err)
	}
	if r.Graph.Nodes() != nodes || r.Graph.Edges() != edges {
		t.Fatalf("%d nodes and %d edges, want %d and %d", r.Graph.Nodes(), r.Graph.Edges(), nodes, edges)
	}
	return r
}

// Warns wants one warning for each phrase, and no other.
func (r Result) Warns(t T, phrases ...string) {
	t.Helper()
	if r.Err != nil || !slices.EqualFunc(r.Warnings, phrases, strings.Contains) {
		t.Fatalf("warnings %q and error %v, want warnings with %q", r.Warnings, r.Err, phrases)
	}
}

// Fails wants an error about a line, with each of the phrases.
func (r Result) Fails(t T, line int64, phrases ...string) {
	t.Helper()
	if fault := new(input.Error); !errors.As(r.Err, &fault) || fault.File == "" || fault.Line != line {
		t.Fatalf("got %v, want a fault on line %d with %q", r.Err, line, phrases)
	}
	for _, phrase := range phrases {
		if !strings.Contains(r.Err.Error(), phrase) {
			t.Fatalf("%v\nlacks %q", r.Err, phrase)
		}
	}
}

// Failed says whether there was an error, and wants any to name its file.
func (r Result) Failed(t T) bool {
	t.Helper()
	if fault := new(input.Error); r.Err != nil && (!errors.As(r.Err, &fault) || fault.File == "") {
		t.Fatalf("no file is named in %v", r.Err)
	}
	return r.Err != nil
}
