package graphalytics

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"pgregory.net/rapid"

	"github.com/rondo/rondo/datasets/delimited"
	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/datasets/internal/rows/readtest"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/publicdata"
	"github.com/rondo/rondo/internal/sidefile"
)

func TestMain(m *testing.M) {
	readtest.FixSeed()
	m.Run()
}

var plain = delimited.Options{}

type tree map[string]string

// in writes the files to a new folder, and returns the path of one.
func (f tree) in(t *testing.T, name string) string {
	dir := t.TempDir()
	for name, text := range f {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(dir, name)
}

func load(t readtest.T, path string, o delimited.Options) readtest.Result {
	return readtest.Load(t, graph.Rules{}, func(b *graph.Builder) (delimited.Summary, error) { return Read(t.Context(), b, path, o, nil) })
}

func TestPublicGraphs(t *testing.T) {
	for _, c := range []struct {
		stem, properties string
		nodes            int
		edges            int64
	}{
		{"example/example-directed", "example-directed", 10, 17},
		{"example/example-undirected", "example-undirected", 9, 24},
		{"sssp/dir-input", "test-sssp-directed", 10, 13},
	} {
		t.Run(c.stem, func(t *testing.T) {
			together := tree{}
			for name, public := range map[string]string{"g.v": c.stem + ".v", "g.e": c.stem + ".e", "g.properties": "properties/" + c.properties + ".properties"} {
				text, err := os.ReadFile(publicdata.Path(t, "graphalytics/"+public))
				if err != nil {
					t.Fatal(err)
				}
				together[name] = string(text)
			}
			load(t, together.in(t, "g.v"), plain).Counts(t, c.nodes, c.edges).Warns(t)
			load(t, together.in(t, "g.e"), delimited.Options{Weight: "weight"}).Counts(t, c.nodes, c.edges).Warns(t)
		})
	}
}

func TestProperties(t *testing.T) {
	with := func(properties string) string {
		return tree{"g.1.v": "% ids\n1 red\n2 blue\n3 red\n", "g.1.e": "1 2 7 0.5\n", "g.1.properties": properties}.in(t, "g.1.e")
	}
	load(t, with("\uFEFFgraph.g.1.directed:FALSE \r\n"), plain).Has(t, "1>2", "2>1", "3").Warns(t)
	load(t, with("graph.g.1.directed = true\n#graph.g.1.directed = false\ngraph.h.directed = false\n"), plain).Has(t, "1>2", "3").Warns(t)
	load(t, with("graph.g.1.edge-properties.names = age, cost\n"), delimited.Options{Weight: "Cost"}).Has(t, "1>2=0.5", "3").Warns(t, "whether the graph is directed")
	load(t, with("graph.h.directed true\ngraph.h.meta.vertices = 4\ngraph.h.meta.edges = 2\n"), plain).
		Warns(t, `properties:2: the count of vertices is "4", but their file has 3`, `properties:3: the count of edges is "2", but their file has 1`)
	load(t, with("\ngraph.g.1.directed = flase\n"), plain).Fails(t, 2, "write true or false")
	load(t, with("graph.a.directed = true\ngraph.b.directed = false\n"), plain).Fails(t, 0, "describes 2 graphs")
	load(t, with("\x00\ngraph.g.1.directed = false\n"), plain).Fails(t, 1, "NUL")
}

func TestCompressedPairReportsItsBytes(t *testing.T) {
	z, err := zstd.NewWriter(nil)
	if err != nil {
		t.Fatal(err)
	}
	pack := func(text string) string { return string(z.EncodeAll([]byte(text), nil)) }
	f := tree{"g.v.zst": pack("1\n2\n9223372036854775807\n"), "g.e.zst": pack("1 2\n"), "g.v": "7\n", "g.properties": "graph.g.directed = false\n"}
	var total int64
	readtest.Load(t, graph.Rules{}, func(b *graph.Builder) (delimited.Summary, error) {
		defer func() { b.NewBatch().AddIDs([]int64{1, 5}, nil) }() // mirroring has ended by then
		return Read(t.Context(), b, f.in(t, "g.e.zst"), plain, func(n int64) { total += n })
	}).Has(t, "1>2", "2>1", "1>5", "9223372036854775807")
	if want := len(f["g.v.zst"] + f["g.e.zst"]); total != int64(want) {
		t.Errorf("progress came to %d bytes, want %d", total, want)
	}
}

func TestPair(t *testing.T) {
	f := tree{"a.v": "", "a.e.gz": "", "B.V": "", "B.E": "", "alone.e": "", "a.txt": "", "c.v.zstd": "", "c.e.zstd": ""}
	for name, want := range map[string]string{
		"a.v": "a.v a.e.gz", "a.e.gz": "a.v a.e.gz", "B.E": "B.V B.E", "c.e.zstd": "c.v.zstd c.e.zstd", "alone.e": "", "alone.v": "", "a.txt": "",
	} {
		vertices, edges, ok := sidefile.Pair(t.Context(), f.in(t, name))
		if ok != (want != "") || ok && filepath.Base(vertices)+" "+filepath.Base(edges) != want {
			t.Errorf("%s: %q, %q, %v", name, vertices, edges, ok)
		}
	}
}

func TestFaults(t *testing.T) {
	load(t, tree{"g.e": "1 2\n"}.in(t, "g.e"), plain).Fails(t, 0, "--format edges")
	load(t, tree{"g.v": "1\n2,red\n", "g.e": ""}.in(t, "g.e"), plain).Fails(t, 2, "g.v:2", "64-bit integer")
	load(t, tree{"g.v": "", "g.e": "1 2 0.5\n2 1"}.in(t, "g.v"), plain).Fails(t, 2, "g.e:2", "cut short")
	load(t, tree{"g.v": "", "g.e": "1 2 -1\n"}.in(t, "g.v"), delimited.Options{Weight: "3"}).Fails(t, 1, "negative")
	if got := load(t, tree{}.in(t, "g.e"), plain); !errors.Is(got.Err, fs.ErrNotExist) {
		t.Errorf("got %v", got.Err)
	}
	for _, o := range []delimited.Options{{Target: "1"}, {Weight: "2"}, {Weight: "cost"}, {Header: delimited.HeaderYes}, {Delimiter: "comma"}} {
		if got := load(t, tree{"g.v": "", "g.e": ""}.in(t, "g.e"), o); !errors.Is(got.Err, rows.ErrOption) {
			t.Errorf("%+v: %v", o, got.Err)
		}
	}
}

func TestAnyGraphComesBack(outer *testing.T) {
	rapid.Check(outer, func(t *rapid.T) {
		ids := rapid.SliceOfNDistinct(rapid.Int64(), 1, 30, rapid.ID).Draw(t, "vertices")
		directed := rapid.Bool().Draw(t, "directed")
		f := tree{"g.properties": fmt.Sprintf("graph.g.directed = %v\ngraph.g.meta.vertices = %d\n", directed, len(ids)), "g.e": ""}
		var want []string
		edges := rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom(ids), 2, 2), 0, 40).Draw(t, "edges")
		for _, e := range edges {
			f["g.e"] += fmt.Sprintln(e[0], e[1])
			if want = append(want, fmt.Sprint(e[0], ">", e[1])); !directed && e[0] != e[1] {
				want = append(want, fmt.Sprint(e[1], ">", e[0]))
			}
		}
		for _, id := range ids {
			if f["g.v"] += fmt.Sprintln(id); !slices.Contains(slices.Concat(edges...), id) {
				want = append(want, fmt.Sprint(id))
			}
		}
		load(t, f.in(outer, "g.e"), plain).Has(t, want...).Warns(t)
	})
}

func FuzzRead(f *testing.F) {
	f.Add("1\n2 x\n", strings.Repeat("1 2 0.5\n", 20), "graph.g.directed = false\ngraph.g.edge-properties.names = w\n", "w")
	f.Add("%\n-1", "", "directed", "")
	f.Fuzz(func(t *testing.T, vertices, edges, properties, weight string) {
		got := load(t, tree{"g.v": vertices, "g.e": edges, "g.properties": properties}.in(t, "g.v"), delimited.Options{Weight: weight})
		if !got.Failed(t) && (got.Graph.Edges() < got.Edges || got.Graph.Edges() > 2*got.Edges) {
			t.Fatalf("%d edges from %+v", got.Graph.Edges(), got.Summary)
		}
	})
}
