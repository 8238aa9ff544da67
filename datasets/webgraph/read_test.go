package webgraph

import (
	"bufio"
	"compress/gzip"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/publicdata"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func load(t *testing.T, path string, rules graph.Rules) *graph.Graph {
	t.Helper()
	b := graph.NewBuilder(rules)
	var reported int64
	if err := Read(t.Context(), b, path, func(n int64) { reported += n }); err != nil {
		t.Fatal(err)
	}
	if size := must(os.Stat(path)).Size(); reported != size {
		t.Errorf("progress adds up to %d of %d bytes", reported, size)
	}
	return must(b.Build(t.Context()))
}

// save writes a graph's two files, and returns the path of the .graph one.
func save(t *testing.T, properties string, data []byte) string {
	t.Helper()
	base := filepath.Join(t.TempDir(), "crawl.2024")
	err := errors.Join(os.WriteFile(base+".properties", []byte(properties), 0o600), os.WriteFile(base+".graph", data, 0o600))
	if err != nil {
		t.Fatal(err)
	}
	return base + ".graph"
}

func TestKnownCounts(t *testing.T) {
	type counts struct{ nodes, arcs, selfLoops, dangling int }
	for name, want := range map[string]counts{
		"cnr-2000/cnr-2000.graph":      {325557, 3216152, 87442, 78056},
		"cnr-2000-2006/cnr-2000.graph": {325557, 3216152, 87442, 78056},
		"harvard500.graph":             {500, 2636, 73, 122},
	} {
		t.Run(name, func(t *testing.T) {
			g := load(t, publicdata.Path(t, "webgraph/"+name), graph.Rules{})
			got := counts{nodes: g.Nodes()}
			for edge := range g.All() {
				got.arcs++
				if edge.Source == edge.Target {
					got.selfLoops++
				}
			}
			for node := range g.Nodes() {
				if g.OutWeight(node) == 0 {
					got.dangling++
				}
			}
			if got != want {
				t.Errorf("got %+v, want %+v", got, want)
			}
		})
	}
}

func TestAgreesWithWebGraphsOwnDecoding(t *testing.T) {
	g := load(t, publicdata.Path(t, "webgraph/cnr-2000-2006/cnr-2000.graph"), graph.Rules{})
	lists := make([][]int, g.Nodes())
	for edge := range g.All() {
		lists[edge.Source] = append(lists[edge.Source], edge.Target)
	}

	file := must(os.Open(publicdata.Path(t, "webgraph/cnr-2000-2006/cnr-2000.graph-txt.gz")))
	defer file.Close()
	lines := bufio.NewScanner(must(gzip.NewReader(file)))
	if lines.Scan(); lines.Text() != strconv.Itoa(len(lists)) {
		t.Fatalf("got %d nodes, want %s", len(lists), lines.Text())
	}
	for node, got := range lists {
		if !lines.Scan() {
			t.Fatalf("no line for node %d: %v", node, lines.Err())
		}
		var want []int
		for field := range strings.FieldsSeq(lines.Text()) {
			want = append(want, must(strconv.Atoi(field)))
		}
		if !slices.Equal(got, want) {
			t.Fatalf("node %d: got %v, want %v", node, got, want)
		}
	}
}

func TestNodesWithoutLinksCount(t *testing.T) {
	lists := make([][]int32, 2*idsPerCall+1)
	lists[1], lists[2] = []int32{1}, []int32{2, 3}
	h := header{nodes: int64(len(lists)), arcs: 3, codes: defaultCodes}
	g := load(t, save(t, h.properties(), encode(h, lists, nil)), graph.Rules{DropSelfLoops: true})
	if g.Nodes() != len(lists) || g.Edges() != 1 {
		t.Errorf("got %d nodes and %d edges, want %d and 1", g.Nodes(), g.Edges(), len(lists))
	}
}

func TestErrorsNameTheFileAtFault(t *testing.T) {
	read := func(path string) error { return Read(t.Context(), graph.NewBuilder(graph.Rules{}), path, nil) }
	h := header{nodes: 8, codes: defaultCodes}
	for want, path := range map[string]string{
		"crawl.2024.graph: node 4 of 8, at byte 0: the file ends": save(t, h.properties(), pack("1111")),
		`crawl.2024.properties: line 3: nodes is "8", more than`:  save(t, h.properties(), nil),
		"crawl.2024.properties: longer than the limit":            save(t, strings.Repeat("#", maxPropertiesBytes+1), nil),
		"is not a regular file":                                   t.TempDir(),
	} {
		if err := read(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}

	path := save(t, "", nil)
	if err := os.Remove(strings.TrimSuffix(path, "graph") + "properties"); err != nil {
		t.Fatal(err)
	}
	if err := read(path); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "crawl.2024.properties") {
		t.Errorf("without properties: got %v", err)
	}
}

func TestCancellingStopsTheReading(t *testing.T) {
	data := slices.Repeat([]byte{0xff}, 4*bufferBytes)
	h := header{nodes: 8 * int64(len(data)), codes: defaultCodes}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	pieces := 0
	err := Read(ctx, graph.NewBuilder(graph.Rules{}), save(t, h.properties(), data), func(int64) {
		pieces++
		cancel()
	})
	if !errors.Is(err, context.Canceled) || pieces != 1 {
		t.Errorf("got %v after %d pieces", err, pieces)
	}
}
