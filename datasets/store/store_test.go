package store

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/apache/arrow/go/v15/arrow/array"
	"github.com/apache/arrow/go/v15/arrow/ipc"
	"pgregory.net/rapid"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/files/filestest"
	"github.com/rondo/rondo/internal/paged"
	"github.com/rondo/rondo/internal/storedir"
	"github.com/rondo/rondo/internal/tile"
	"github.com/rondo/rondo/pagerank"
)

// tester is a *testing.T or a *rapid.T.
type tester interface {
	Helper()
	Context() context.Context
	Fatalf(format string, args ...any)
}

func must(t tester, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func build(t tester, b *graph.Builder) *graph.Graph {
	g, err := b.Build(t.Context())
	must(t, err)
	return g
}

func small(t tester) *graph.Graph {
	b := graph.NewBuilder(graph.Rules{})
	b.AddWeighted("a", "b", 3)
	b.AddWeighted("b", "b", 0.5)
	b.AddNode("c")
	batch := b.NewBatch()
	batch.AddLostWeight([]byte("a"), 1)
	batch.SetText([]byte("a"), "title", "Café")
	batch.SetInteger([]byte("b"), "status", 404)
	return build(t, b)
}

func saved(t *testing.T, g *graph.Graph) string {
	path := filepath.Join(t.TempDir(), "g.rondo")
	must(t, Write(t.Context(), path, g))
	return path
}

// contents is all that a graph shows, and the ranks that it gives.
func contents(t tester, g *graph.Graph) []any {
	ranks, err := pagerank.Rank(t.Context(), g, pagerank.Rounds(2))
	must(t, err)
	var nodeNames []string
	var values []float64
	var cells []any
	for node := range g.Nodes() {
		if found, _ := g.Find(g.Name(node)); found != node {
			t.Fatalf("%q is node %d, but is found as %d", g.Name(node), node, found)
		}
		nodeNames, values = append(nodeNames, g.Name(node)), append(values, g.OutWeight(node), g.LostWeight(node), ranks.At(node))
		for _, column := range g.Columns() {
			cells = append(cells, column, g.Text(column, node), g.Integer(column, node))
		}
	}
	return []any{g.Rules(), g.Weighted(), g.Edges(), ranks.ErrorBound(), nodeNames, values, slices.Collect(g.All()), cells}
}

func checkRoundTrip(t tester, path string, g *graph.Graph) {
	must(t, Write(t.Context(), path, g))
	want := contents(t, g)
	far, _ := filestest.With(t.Context())
	least := leastBudget(t, path)
	for i, budget := range []graph.Budget{{}, least, paged.OnDemand(graph.Budget{}), paged.OnDemand(least)} {
		opened, err := OpenWithin([]context.Context{far, t.Context(), t.Context(), far}[i], path, 3, budget)
		must(t, err)
		if !reflect.DeepEqual(contents(t, opened), want) {
			t.Fatalf("within %v, the store differs from its graph of %d nodes", budget, g.Nodes())
		}
	}
}

func TestAStoreIsItsGraph(t *testing.T) {
	path := filepath.Join(t.TempDir(), "g.rondo") // each case replaces the one before
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.StringMatching(rapid.SampledFrom([]string{`[1-3]`, `-?[1-9][0-9]{0,12}`, `0?[0-9]`, `[a\x00é]{0,2}`}).Draw(t, "names"))
		b, weighted := graph.NewBuilder(rapid.Make[graph.Rules]().Draw(t, "rules")), rapid.Bool().Draw(t, "weighted")
		for range rapid.IntRange(0, 80).Draw(t, "edges") {
			if source, target := name.Draw(t, "source"), name.Draw(t, "target"); weighted {
				b.AddWeighted(source, target, float64(rapid.IntRange(0, 30).Draw(t, "tenths"))/10)
			} else {
				b.Add(source, target)
			}
		}
		batch := b.NewBatch()
		for _, loser := range rapid.SliceOf(name).Draw(t, "losers") {
			batch.AddLostWeight([]byte(loser), 0.1)
		}
		for node, title := range rapid.MapOf(name, rapid.StringMatching(`[a\x00é]{0,2}`)).Draw(t, "titles") {
			batch.SetText([]byte(node), "<title>", title)
		}
		for node, status := range rapid.MapOf(name, rapid.Int64()).Draw(t, "statuses") {
			batch.SetInteger([]byte(node), "", status)
		}
		checkRoundTrip(t, path, build(t, b))
	})
}

func TestAStoreOfSeveralFilesWithPackedSlots(t *testing.T) {
	const nodes = partitionsInFile<<15 + 3
	random, ids := rand.New(rand.NewPCG(1, 2)), make([]int64, nodes)
	for i := range ids {
		ids[i] = int64(i)
	}
	b := graph.NewBuilder(graph.Rules{})
	b.NewBatch().AddNodeIDs(ids)
	for i := range 200_000 {
		ids[i] = random.Int64N(nodes)
	}
	b.NewBatch().AddIDs(ids[:200_000], nil)
	b.NewBatch().AddLostWeight(fmt.Append(nil, ids[0]), 2) // the other partitions have none
	g := build(t, b)
	if tile.Of(g).Owners == nil {
		t.Fatal("the slots are not packed")
	}
	checkRoundTrip(t, filepath.Join(t.TempDir(), "g.rondo"), g)
}

func TestArrowsOwnReaderOpensTheParts(t *testing.T) {
	file, err := os.Open(filepath.Join(saved(t, small(t)), "part-00000.arrow"))
	must(t, err)
	defer file.Close()
	reader, err := ipc.NewFileReader(file)
	must(t, err)
	batch, err := reader.Record(0)
	must(t, err)
	weights := batch.Column(batch.Schema().FieldIndices("out_weight")[0]).(*array.LargeList).ListValues().(*array.Float64)
	if got := weights.Float64Values(); !slices.Equal(got, []float64{4, 0.5, 0}) {
		t.Errorf("got the out-weights %v", got)
	}
}

func TestNoDamageGivesAWrongGraph(t *testing.T) {
	path, want := saved(t, small(t)), contents(t, small(t))
	least := leastBudget(t, path)
	for _, name := range []string{storedir.Manifest, storedir.Names, "part-00000.arrow", "column-00000.arrow", "column-00001.arrow"} {
		file := filepath.Join(path, name)
		whole, err := os.ReadFile(file)
		must(t, err)
		damaged := [][]byte{nil, whole[:len(whole)/2], append(slices.Clone(whole), 'x')}
		for at := 0; at < len(whole); at += 1 + len(whole)/1000 {
			damaged = append(damaged, slices.Clone(whole))
			damaged[len(damaged)-1][at] ^= 1 << (at % 8)
		}
		for i, content := range damaged {
			must(t, os.Remove(file))
			must(t, os.WriteFile(file, content, 0o600))
			g, err := OpenWithin(t.Context(), path, 1, []graph.Budget{{}, least}[i%2])
			// JSON has spellings that mean the same.
			harmless := err == nil && name == storedir.Manifest && reflect.DeepEqual(contents(t, g), want)
			if !harmless && (!errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), name)) && !errors.Is(err, ErrVersion) {
				t.Fatalf("damage %d to %s: got %v", i, name, err)
			}
		}
		must(t, os.Remove(file))
		if _, err := Open(t.Context(), path, 1); !errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), name) {
			t.Fatalf("without %s: got %v", name, err)
		}
		must(t, os.WriteFile(file, whole, 0o600))
	}
}

func TestANewerVersionIsRefused(t *testing.T) {
	path := saved(t, small(t))
	must(t, os.WriteFile(filepath.Join(path, storedir.Manifest), fmt.Appendf(nil, `{"format": %q, "version": %d}`, storedir.FormatName, formatVersion+1), 0o600))
	if _, err := Open(t.Context(), path, 1); !errors.Is(err, ErrVersion) {
		t.Errorf("got %v", err)
	}
}

func TestWriteLosesNothing(t *testing.T) {
	path := saved(t, small(t))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Write(ctx, path, new(graph.Graph)); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	notes := filepath.Join(path, "notes.txt")
	must(t, os.WriteFile(notes, nil, 0o600))
	for _, place := range []string{path, notes} {
		if err := Write(t.Context(), place, new(graph.Graph)); err == nil {
			t.Fatalf("replaced %s", place)
		}
	}
	g, err := Open(t.Context(), path, 1)
	must(t, err)
	if beside, _ := os.ReadDir(filepath.Dir(path)); g.Nodes() != 3 || len(beside) != 1 {
		t.Errorf("the store has %d nodes, and lies among %v", g.Nodes(), beside)
	}
}

func TestAnOpenStoreOutlivesItsFiles(t *testing.T) {
	path := saved(t, small(t))
	g, err := Open(t.Context(), path, 1)
	must(t, err)
	must(t, Write(t.Context(), path, new(graph.Graph)))
	runtime.GC()
	if !reflect.DeepEqual(contents(t, g), contents(t, small(t))) {
		t.Error("the graph changed")
	}
}

// The golden stores were written once, and must open in every later release.
func TestVersion1StillOpens(t *testing.T) {
	for name, want := range map[string]string{
		"text":         "{false false false false} a>b:3 b>b:0.5 [a b c]",
		"ids":          "{true false true false} 900>-5:1 -5>900:1 [-5 900]",
		"range":        "{false true false true} 2>1:1 2>1:1 [1 2]",
		"integer-text": "{false false false false} 10>007:1 [007 10]",
	} {
		g, err := Open(t.Context(), filepath.Join("testdata", "v1", name+".rondo"), 1)
		must(t, err)
		got := fmt.Sprint(g.Rules())
		for edge := range g.All() {
			got += fmt.Sprintf(" %s>%s:%v", g.Name(edge.Source), g.Name(edge.Target), edge.Weight)
		}
		if got += fmt.Sprint(" ", contents(t, g)[4]); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestVersion1WithLostWeightsAndColumnsStillOpens(t *testing.T) {
	g, err := Open(t.Context(), filepath.Join("testdata", "v1", "crawl.rondo"), 1)
	must(t, err)
	got := fmt.Sprint(g.Columns(), tile.Of(g).ReadWith)
	for node := range g.Nodes() {
		got += fmt.Sprintf(" %s:%v-%v,%d,%s", g.Name(node), g.OutWeight(node), g.LostWeight(node), g.Integer("status", node), g.Text("title", node))
	}
	if want := "[status title] map[nofollow:evaporate] a:2-1,200,Café b:1-0,404, c:1-0,0,C"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// FuzzOpen mends the checksums, so that it reaches the checks behind them.
func FuzzOpen(f *testing.F) {
	files := []string{"text.rondo/part-00000.arrow", "text.rondo/names.arrow", "crawl.rondo/part-00000.arrow", "crawl.rondo/column-00000.arrow", "crawl.rondo/column-00001.arrow"}
	for file := range uint8(len(files)) {
		f.Add(file, uint16(0), []byte{})
		f.Add(file, uint16(300), []byte{0xff})
		f.Add(file, uint16(3000), []byte{0xff, 0x7f})
	}
	f.Fuzz(func(t *testing.T, file uint8, at uint16, patch []byte) {
		path := t.TempDir()
		golden, name, _ := strings.Cut(files[int(file)%len(files)], "/")
		must(t, os.CopyFS(path, os.DirFS(filepath.Join("testdata", "v1", golden))))
		content, err := os.ReadFile(filepath.Join(path, name))
		must(t, err)
		copy(content[int(at)%len(content):], patch)
		m, err := readManifest(t.Context(), path)
		must(t, err)
		m.Files[name].Checksums[0] = checksum(0, content)
		var text strings.Builder
		must(t, errors.Join(m.encode(&text), os.WriteFile(filepath.Join(path, name), content, 0o600)))
		must(t, os.WriteFile(filepath.Join(path, storedir.Manifest), []byte(text.String()), 0o600))

		g, err := Open(t.Context(), path, 1)
		if err != nil {
			if !errors.Is(err, ErrDamaged) {
				t.Fatalf("got %v", err)
			}
			return
		}
		for edge := range g.All() {
			if g.Name(edge.Source); max(edge.Source, edge.Target) >= g.Nodes() {
				t.Fatalf("the edge %v leaves the graph", edge)
			}
		}
		for node := range g.Nodes() {
			_, _, _ = g.LostWeight(node), g.Text("title", node), g.Integer("status", node) // none may panic
		}
		_, err = pagerank.Rank(t.Context(), g, pagerank.Rounds(1))
		must(t, err)
	})
}
