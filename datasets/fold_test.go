package datasets_test

import (
	"bytes"
	"errors"
	"maps"
	"regexp"
	"strings"
	"testing"

	"github.com/rondo/rondo/datasets"
	"github.com/rondo/rondo/datasets/store"
	"github.com/rondo/rondo/graph"
)

// firstTwoParts uses its room again, as a fold may.
func firstTwoParts() func([]byte) []byte {
	var room []byte
	return func(label []byte) []byte {
		parts := bytes.SplitN(label, []byte("."), 3)
		room = append(room[:0], bytes.Join(parts[:min(len(parts), 2)], []byte("."))...)
		return room
	}
}

func TestFoldingMakesEachDomainOnce(t *testing.T) {
	const first, second = "0\tno.hedmark\n1\tno.hedmark-trafikk\n", "2\tno.hedmark.x\n3\tno.unlinked\n"
	among(t, map[string]string{
		"edges": "0\t1\n0\t2\n1\t2\n2\t1\n", "whole": first + second, "parts/part-0.txt.gz": gzipped(first), "parts/part-1.txt.gz": gzipped(second),
		"counted": strings.ReplaceAll(first+second, "\n", "\t12\r\n"),
	})
	for _, paths := range [][]string{{"whole"}, {"parts"}, {"counted"}, {"parts/part-1.txt.gz", "parts/part-0.txt.gz"}} {
		o := datasets.Options{Names: paths[0], MoreNames: paths[1:], Fold: firstTwoParts(), Rules: graph.Rules{MergeDuplicates: true, DropSelfLoops: true}}
		if got, want := load(t, "edges", o), "no.hedmark-trafikk>no.hedmark no.hedmark>no.hedmark-trafikk"; got != want {
			t.Fatalf("%s: got %s, want %s", paths, got, want)
		}
		if g, summary, _ := datasets.Load(t.Context(), []string{"edges"}, o); g.Nodes() != 3 || summary.Files[0].Edges != 4 {
			t.Errorf("%s: got %d nodes from %+v", paths, g.Nodes(), summary)
		}
	}
}

func TestFoldingTakesAnyHostAndRefusesOtherLines(t *testing.T) {
	const malformed = "is not an id and its label"
	for table, want := range map[string]string{
		"0\tlabel\n1\thost\n":             "label>host",
		"0\t1\n1\t0\n":                    "1>0",
		"0\t\"a, b\n\n1\t# c":             "\"a, b># c",
		"0\ta.b.c\n0\ta.b.d\n1\ta.b\n":    "a.b>a.b",
		"id\tlabel\n0\ta\n1\tb\n":         `names:1: "id\tlabel" ` + malformed,
		"0\ta\n1\n":                       `names:2: "1" ` + malformed,
		"0\ta\n1\t\n":                     malformed,
		"0 a\n1 b\n":                      malformed,
		"0\ta\n1\tb\tc\n":                 malformed,
		"0\ta\t1\t1\n":                    malformed,
		"0\ta\n0\tb\n1\tc\n":              "names: the labels clash",
		"0\t1\n":                          `names: a label is missing: the node "1" has none (1 of 2 nodes lack one)` + "\n  to mend: give every part",
		"":                                `the node "0" has none (2 of 2`,
		"0\ta\n1\tb\n200000000\tc\n-1\tc": "a>b",
	} {
		among(t, map[string]string{"edges": "0\t1\n", "names": table})
		if got := load(t, "edges", datasets.Options{Names: "names", Fold: firstTwoParts()}); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", table, got, want)
		}
	}
}

func TestFoldingIsNeverIgnored(t *testing.T) {
	among(t, map[string]string{"edges": "0\t1\n", "names": "0\ta\n1\tb\n"})
	g, err := datasets.Open(t.Context(), "edges", datasets.Options{Names: "names"})
	if err = errors.Join(err, store.Write(t.Context(), "kept", g)); err != nil {
		t.Fatal(err)
	}
	for path, names := range map[string]string{"edges": "", "kept": "names"} {
		if _, err := datasets.Open(t.Context(), path, datasets.Options{Names: names, Fold: firstTwoParts()}); !errors.Is(err, datasets.ErrOption) {
			t.Errorf("%s: got %v", path, err)
		}
	}
	if got := load(t, "edges", datasets.Options{Names: "names", Fold: func([]byte) []byte { return nil }}); !strings.Contains(got, "no label left") {
		t.Errorf("got %s", got)
	}
}

func FuzzFoldedNames(f *testing.F) {
	f.Add("0\tno.a\n1\tno.b\t3\r\n\n2\tno.a")
	f.Add("id\tlabel\n")
	vertex := regexp.MustCompile(`^[-+]?[0-9]+\t([^\t]+)(\t[-+]?[0-9]+)?$`)
	f.Fuzz(func(t *testing.T, table string) {
		table = "\n" + table // so that it starts with no byte-order mark, and is not compressed
		among(t, map[string]string{"edges": "", "names": table})
		g, _, err := datasets.Load(t.Context(), []string{"edges"}, datasets.Options{Names: "names", Fold: bytes.Clone})
		if err != nil {
			if !strings.HasPrefix(err.Error(), "names:") {
				t.Fatalf("got %v", err)
			}
			return
		}
		want, got := map[string]bool{}, map[string]bool{}
		for _, line := range strings.FieldsFunc(table, func(c rune) bool { return c == '\n' || c == '\r' }) {
			if match := vertex.FindStringSubmatch(line); match != nil {
				want[match[1]] = true
			} else if strings.Trim(line, "\t") != "" {
				t.Fatalf("took %q", line)
			}
		}
		for node := range g.Nodes() {
			got[g.Name(node)] = true
		}
		if !maps.Equal(got, want) || g.Nodes() != len(want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
