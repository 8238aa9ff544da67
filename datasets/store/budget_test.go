package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/paged"
	"github.com/rondo/rondo/internal/tile"
)

// leastBudget is the one that a refusal names, with room for any job of these tests.
func leastBudget(t tester, path string) graph.Budget {
	m, err := readManifest(t.Context(), path)
	must(t, err)
	budget := graph.Budget{Memory: 1, NodeBytes: 1 << 30 / int64(max(1, m.Nodes))}
	_, err = OpenWithin(t.Context(), path, 1, budget)
	var refusal *paged.MemoryError
	if !errors.As(err, &refusal) || refusal.Least < int64(m.Nodes)*budget.NodeBytes {
		t.Fatalf("got %v", err)
	}
	budget.Memory = refusal.Least
	return budget
}

const longNodes = 70_000

func longName(node int) string { return fmt.Sprintf("%06d", node) + strings.Repeat("n", node%700) }

// longNames has about 25 MB of names, and as much in a column.
func longNames(t *testing.T) *graph.Graph {
	b := graph.NewBuilder(graph.Rules{})
	batch := b.NewBatch()
	for node := range longNodes {
		name := longName(node)
		b.Add(name, longName(node/2))
		batch.SetText([]byte(name), "title", name+"!")
		batch.SetInteger([]byte(name), "size", int64(node)<<32)
	}
	return build(t, b)
}

// residentBytes sums the pages of a folder's files that this process holds.
func residentBytes(t *testing.T, dir string) (bytes int64) {
	if runtime.GOOS != "linux" {
		return 0
	}
	mappings, err := os.ReadFile("/proc/self/smaps")
	must(t, err)
	for _, mapping := range strings.Split(string(mappings), dir)[1:] {
		var kib int64
		_, rest, _ := strings.Cut(mapping, "Rss:")
		_, err := fmt.Sscan(rest, &kib)
		must(t, err)
		bytes += kib << 10
	}
	return bytes
}

func TestLargeNamesAndColumnsStayOutside(t *testing.T) {
	path := saved(t, longNames(t))
	g, err := OpenWithin(t.Context(), path, 4, graph.Budget{Memory: 32 << 20})
	must(t, err)
	set := tile.Of(g)
	if set.Names.Outside == nil || set.Column("title").Outside == nil || set.Column("size").Outside != nil {
		t.Fatal("only the small column should be on the heap")
	}
	var readers sync.WaitGroup
	for _, stride := range []int{1, 3, 7919} {
		readers.Go(func() {
			for i := range longNodes / min(stride*stride, 20) {
				node := i * stride % longNodes
				name := longName(node)
				if found, _ := g.Find(name); found != node || string(g.AppendName([]byte("<"), node)) != "<"+name ||
					g.Text("title", node) != name+"!" || g.Integer("size", node) != int64(node)<<32 {
					t.Errorf("node %d reads wrongly", node)
					return
				}
			}
		})
	}
	readers.Wait()
	for edge := range g.All() {
		if edge.Target != edge.Source/2 {
			t.Fatalf("got %v", edge)
		}
	}
	if held := residentBytes(t, path); held > 0 {
		t.Errorf("%d bytes are still in memory", held)
	}

	first, err := readManifest(t.Context(), path)
	must(t, err)
	second, err := readManifest(t.Context(), saved(t, g))
	must(t, err)
	if held := residentBytes(t, path); held > 0 || !reflect.DeepEqual(first, second) {
		t.Errorf("writing a copy left %d bytes in memory, and the checksums %v for %v", held, second.Files, first.Files)
	}

	whole, err := OpenWithin(t.Context(), path, 4, graph.Budget{Memory: 1 << 30})
	must(t, err)
	if held := residentBytes(t, path); tile.Of(whole).Names.Outside != nil || runtime.GOOS == "linux" && held < 48<<20 {
		t.Errorf("a store that fits easily keeps only %d bytes", held)
	}
	runtime.KeepAlive(g)
	runtime.KeepAlive(whole)
}

func TestOutWeightsLeaveTheirPagesBehind(t *testing.T) {
	ids := make([]int64, 3<<20) // 24 MiB of out-weights
	for i := range ids {
		ids[i] = int64(i)
	}
	b := graph.NewBuilder(graph.Rules{})
	b.NewBatch().AddNodeIDs(ids)
	b.NewBatch().AddIDs(ids[len(ids)-10:], nil)
	path := filepath.Join(t.TempDir(), "g.rondo")
	must(t, Write(t.Context(), path, build(t, b)))
	g, err := OpenWithin(t.Context(), path, 2, graph.Budget{Memory: 32 << 20})
	must(t, err)
	sum := 0.0
	for node := range g.Nodes() {
		sum += g.OutWeight(node) - g.LostWeight(node)
	}
	if held := residentBytes(t, path); sum != 5 || held > 2*paged.Reach {
		t.Errorf("the out-weights add up to %v, and %d bytes are in memory", sum, held)
	}
	runtime.KeepAlive(g)
}
