package datasets_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rondo/rondo/datasets"
	"github.com/rondo/rondo/datasets/store"
	"github.com/rondo/rondo/graph"
)

func ExampleOpen() {
	g, err := datasets.Open(context.Background(), "../examples/links.tsv", datasets.Options{})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(g.Nodes(), "pages,", g.Edges(), "links")
	// Output: 12 pages, 32 links
}

// among makes the current folder a new one, with files by name and content.
func among(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, content := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(content), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	fmt.Fprint(w, text)
	w.Close()
	return packed.String()
}

// load returns the edges and any warnings, or the error.
func load(t *testing.T, paths string, o datasets.Options) string {
	g, summary, err := datasets.Load(t.Context(), strings.Fields(paths), o)
	if err != nil {
		return err.Error()
	}
	var words []string
	for edge := range g.All() {
		words = append(words, g.Name(edge.Source)+">"+g.Name(edge.Target))
	}
	return strings.Join(append(words, summary.Warnings...), " ")
}

func TestTheNameOrTheContentPicksTheFormat(t *testing.T) {
	const matrix = "%%MatrixMarket matrix coordinate pattern general\n3 3 3\n1 2\n1 3\n3 1\n"
	among(t, map[string]string{
		"edges": "1 2\n1 3\n3 1\n", "banner.txt": matrix, "packed": gzipped(matrix), "BARE.MTX.GZ": gzipped("3 3 3\n1 2\n1 3\n3 1\n"),
		"out.g": "% asym unweighted\n% 3 3 3\n1 2\n1 3\n3 1\n", "g.adjlist": "1 2 3\n3 1\n", "lists.txt": "1 2 3\n3 1\n",
		"pair/g.v": "1\n2\n3\n", "pair/g.e": "1 2\n1 3\n3 1\n", "pair/g-BFS": "1 0\n", "alone.e": "1 2\n1 3\n3 1\n",
		"ȺȺȺ/g.v": "1\n2\n3\n", "ȺȺȺ/g.e": "1 2\n1 3\n3 1\n", // a name that is longer in small letters
		"parts/day=1/part-0.csv": "from,to\n1,2\n", "parts/day=2/part-0.csv.gz": gzipped("from,to\n1,3\n3,1\n"),
		"parts/part-1.csv": "", "parts/_SUCCESS": "", "parts/.part-0.csv.crc": "crc\x00", "parts/_temporary/0.csv": "7,8\n",
	})
	for paths, format := range map[string]string{
		"edges": "", "banner.txt": "", "packed": "", "BARE.MTX.GZ": "", "out.g": "", "g.adjlist": "", "lists.txt": "Adjacency",
		"pair": "", "ȺȺȺ": "", "pair/g.v": "", "pair/g.e pair/g.v": "", "alone.e": "", "parts": "", "parts/day=2 parts/day=1/part-0.csv": "csv",
	} {
		if got, want := load(t, paths, datasets.Options{Format: format}), "3>1 1>2 1>3"; got != want {
			t.Errorf("%s: got %s, want %s", paths, got, want)
		}
	}
}

func TestWhatCouldBeMisreadIsRefusedOrPointedOut(t *testing.T) {
	among(t, map[string]string{
		"json": `{"source":"a","target":"b"}` + "\n", "xml": "<?xml version=\"1.0\"?>\n<graphml a>\n", "gml": "graph [\nnode [\n",
		"dot": "digraph G {\na -> b\n}\n", "pajek": "*Vertices 2\n1 a\n2 b\n", "zip": "PK\x03\x04\x14\x00", "alone.v": "1\n2\n",
		"text.parquet": "1 2\n2 1\n", "mixed/README": "Some edges\n", "mixed/part-0": "1 2\n", "hollow/_SUCCESS": "",
		"xz": "\xfd7zXZ\x00\x00", "g.sif": "a pp b\n", "more/g.v": "1\n", "more/g.e": "1 1\n", "more/part": "1 2\n",
		"other/manifest.json": "{}", "other/part.csv": "1,2\n", "next/g1.v": "1\n", "next/g1.e": "1 1\n", "next/g10.e": "1 2\n",
		"split/a": "to,from\n1,2\n", "split/b": "2,3\n3,2\n", "words": "PAR1 graph\ngraph PAR1\n",
	})
	for path, want := range map[string]string{
		"json": "JSON", "xml": "XML", "gml": "GML", "dot": "DOT", "pajek": "Pajek", "zip": "zip", "alone.v": "no .e file",
		"text.parquet": "Parquet", "mixed": "do not look like parts", "hollow": "no files", "split": "not all read alike",
		"xz": "unpack it", "g.sif": "triples", "more": "do not look like parts", "other": "do not look like parts",
		"words": "graph>PAR1 PAR1>graph", "snap:wiki-Vote words": "the only input", "next": "do not look like parts",
	} {
		if got := load(t, path, datasets.Options{}); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
}

func TestCrawlsDoNotPassForTablesOfEdges(t *testing.T) {
	among(t, map[string]string{
		"warc":  gzipped("WARC/1.1\r\nWARC-Type: response\r\n"),
		"frog":  "Type,Source,Destination,Anchor,Follow\nHyperlink,a,b,Home,true\nImage,a,c,,true\n",
		"typed": "Type,Source,Destination\nroad,a,b\n",
	})
	for _, c := range []struct {
		path string
		o    datasets.Options
		want string
	}{
		{"warc", datasets.Options{}, "a WARC file\n  to mend: if it comes down a pipe, give --format warc"},
		{"frog", datasets.Options{}, "give --format screaming-frog, or --format edges"},
		{"frog", datasets.Options{Format: "edges"}, "a>b a>c"},
		{"frog", datasets.Options{Source: "Destination", Target: "Source"}, "b>a c>a"},
		{"typed", datasets.Options{}, "a>b"},
	} {
		if got := load(t, c.path, c.o); !strings.Contains(got, c.want) {
			t.Errorf("%s, %+v: got %s, want %s", c.path, c.o, got, c.want)
		}
	}
}

func TestNamesLabelTheIDs(t *testing.T) {
	among(t, map[string]string{"edges": "0 1\n1 2\n", "all": "0\torg.z\n1\torg.y\n2\torg.x\n", "some.csv": "Label,Id\nb,1\na,2\na,2\n", "clash": "0\ta\n0\tb\n"})
	for names, want := range map[string]string{
		"all":      "org.y>org.x org.z>org.y",
		"clash":    `clash: the labels clash: the node "0" has both "a" and "b"; remove one`,
		"some.csv": "b>a 0>b some.csv has no label for 1 of the 3 nodes, which keep their ids",
	} {
		if got := load(t, "edges", datasets.Options{Names: names}); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestANodeListOfAnotherKindIsPointedOut(t *testing.T) {
	among(t, map[string]string{"ids": "1 2\n2 1\n", "words": "1 a\na 1\n", "nodes": "4\n5 6 7\n"})
	for path, want := range map[string]bool{"ids": true, "words": false} {
		if got := load(t, path, datasets.Options{Nodes: "nodes"}); strings.Contains(got, `"5 6 7" became a node`) != want {
			t.Errorf("%s: got %s", path, got)
		}
	}
}

func TestAStoreTakesOnlyTheOptionsThatBuiltIt(t *testing.T) {
	among(t, map[string]string{"edges": "a b 2\nb c 1\n", "nodes": "d\n", "same.gz": gzipped("d\n"), "other": "e\n"})
	built := datasets.Options{Weight: "3", Nodes: "nodes", Rules: graph.Rules{Reverse: true}}
	g, err := datasets.Open(t.Context(), "edges", built)
	if err == nil {
		err = store.Write(t.Context(), "kept", g)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, same := range []datasets.Options{{}, built, {Nodes: "same.gz", Format: "rondo"}} {
		if got, want := load(t, "kept", same), "b>a c>b"; got != want {
			t.Errorf("%+v: got %s, want %s", same, got, want)
		}
	}
	for _, other := range []datasets.Options{
		{Weight: "4"}, {Nodes: "other"}, {Names: "nodes"}, {Source: "2"}, {Format: "mtx"}, {Rules: graph.Rules{Undirected: true}},
	} {
		if _, err := datasets.Open(t.Context(), "kept", other); !errors.Is(err, datasets.ErrOption) {
			t.Errorf("%+v: got %v", other, err)
		}
	}
}

func TestAGraphIsUndirectedIfItsFormatMirrorsEveryPart(t *testing.T) {
	matrix := func(symmetry string) string {
		return "%%MatrixMarket matrix coordinate integer " + symmetry + "\n2 2 1\n2 1 1\n"
	}
	among(t, map[string]string{
		"sym.mtx": matrix("symmetric"), "skew.mtx": matrix("skew-symmetric"), "general.mtx": matrix("general"),
		"out.sym": "% sym unweighted\n1 2\n", "out.bip": "% bip unweighted\n1 2\n", "out.asym": "% asym unweighted\n1 2\n",
		"u.v": "1\n2\n", "u.e": "1 2\n", "u.properties": "graph.u.directed = false\n",
		"d.v": "1\n2\n", "d.e": "1 2\n", "d.properties": "graph.d.directed = true\n",
	})
	for paths, want := range map[string]string{
		"sym.mtx": "true 2", "out.sym": "true 2", "out.bip": "true 2", "u.e": "true 2", "sym.mtx out.sym": "true 4",
		"skew.mtx": "false 2", "general.mtx": "false 1", "out.asym": "false 1", "d.e": "false 1",
		"sym.mtx general.mtx": "false 3", "general.mtx sym.mtx": "false 3",
	} {
		g, _, err := datasets.Load(t.Context(), strings.Fields(paths), datasets.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(g.Rules().Undirected, g.Edges()); got != want {
			t.Errorf("%s: the rule and the edges are %s, want %s", paths, got, want)
		}
	}
}
