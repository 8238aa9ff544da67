package build

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	goruntime "runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rondo/rondo/datasets"
	"github.com/rondo/rondo/datasets/store"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/paged"
	"github.com/rondo/rondo/internal/publicdata"
	"github.com/rondo/rondo/internal/seam"
	"github.com/rondo/rondo/internal/segment"
	"github.com/rondo/rondo/internal/tile"
	"github.com/rondo/rondo/runtime"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func sealAlways() *watched { return withSizes(func(s *sizes) { s.segment = 0 }) }

// random has sources all over, and targets below a limit.
func random(edges int, sources, targets int64, weighted bool) recipe {
	return recipe{threads: 2, add: func(b *graph.Builder) {
		r, batch := rand.New(rand.NewPCG(1, 2)), b.NewBatch()
		for range edges / 1000 {
			var ends []int64
			var weights []float64
			for range 1000 {
				if ends = append(ends, r.Int64N(sources), r.Int64N(targets)); weighted {
					weights = append(weights, r.Float64())
				}
			}
			batch.AddIDs(ends, weights)
		}
	}}
}

func TestPublicFilesGiveTheSameStore(t *testing.T) {
	for path, o := range map[string]graph.Overflow{
		"webgraph/cnr-2000/cnr-2000.graph":       Overflow(nil),
		"snap/wikispeedia-links.tsv.gz":          withSizes(func(s *sizes) { s.segment, s.tables = 1<<20, 0 }),
		"matrix/LFAT5.mtx":                       sealAlways(),
		"tables/foras-citations.pyarrow.parquet": sealAlways(),
	} {
		t.Run(path, func(t *testing.T) {
			path, dir := publicdata.Path(t, path), t.TempDir()
			got := must(datasets.Open(t.Context(), path, datasets.Options{Budget: graph.Budget{Memory: leastMemory}, Overflow: o}))
			if tile.Of(got).Spans == nil {
				t.Error("it was built in memory")
			}
			a, b := filepath.Join(dir, "a.rondo"), filepath.Join(dir, "b.rondo")
			if err := errors.Join(store.Write(t.Context(), a, got), store.Write(t.Context(), b, must(Open(t.Context(), path, datasets.Options{})))); err != nil {
				t.Fatal(err)
			}
			for _, file := range must(os.ReadDir(b)) {
				if !bytes.Equal(must(os.ReadFile(filepath.Join(a, file.Name()))), must(os.ReadFile(filepath.Join(b, file.Name())))) {
					t.Errorf("%s differs", file.Name())
				}
			}
		})
	}
}

func TestCompressedParquetGoesThroughAFile(t *testing.T) {
	plain, dir := publicdata.Path(t, "tables/foras-citations.pyarrow.parquet"), t.TempDir()
	var packed bytes.Buffer
	w, path := gzip.NewWriter(&packed), filepath.Join(dir, "edges.parquet.gz")
	size := must(w.Write(must(os.ReadFile(plain))))
	if err := errors.Join(w.Close(), os.WriteFile(path, packed.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
	// The budget is too small for the copy to stay in memory, and then for the graph, which has so been read.
	want := fmt.Sprint(must(Open(t.Context(), plain, datasets.Options{})).Nodes(), " nodes")
	for temp, want := range map[string]string{dir: want, filepath.Join(dir, "absent"): "--temp"} {
		_, err := datasets.Open(t.Context(), path, datasets.Options{Budget: graph.Budget{Memory: int64(size), Temp: temp}})
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAGraphThatFitsWritesNoFile(t *testing.T) {
	budget := graph.Budget{Memory: roomy, Temp: filepath.Join(t.TempDir(), "absent")}
	if set := tile.Of(must(random(100_000, 5000, 5000, true).build(t.Context(), budget, Overflow(nil)))); set.Spans != nil || set.Budget != budget {
		t.Errorf("it has %d spans, and the budget %v", len(set.Spans), set.Budget)
	}
}

func TestTheLeastMemorySuffices(t *testing.T) {
	for name, c := range map[string]struct {
		recipe
		nodeBytes int64
		cause     string
		packed    bool
	}{
		"the job's nodes":   {random(300_000, 200_000, 200_000, false), 100, "nodes", true},
		"the builder's own": {random(400_000, 1<<22, 1<<22, true), 0, "nodes", true},
		"a hub":             {random(1_000_000, 1000, 1, false), 0, "1000000 links", false},
	} {
		t.Run(name, func(t *testing.T) {
			budget := graph.Budget{Memory: 8 << 20, NodeBytes: c.nodeBytes}
			o := seam.Hide[segment.Overflow](overflow{sizes: func(memory int64) sizes {
				s := sizesFor(memory)
				s.segment = 3 << 20
				return s
			}})
			_, err := c.build(t.Context(), budget, o)
			short, ok := errors.AsType[*paged.MemoryError](err)
			if !ok || !strings.Contains(short.What, c.cause) || short.Least <= leastMemory {
				t.Fatalf("got %v", err)
			}
			budget.Memory = short.Least
			got := must(c.build(t.Context(), budget, o))
			if set := tile.Of(got); set.Spans == nil || (set.Owners != nil) != c.packed {
				t.Error("it was built in memory, or its slots are not as expected")
			}
			checkSame(t, got, must(c.build(t.Context(), graph.Budget{}, nil)))
		})
	}
}

func TestClashesAreThoseOfMemory(t *testing.T) {
	label := func(b *graph.Builder, name, label string) { b.NewBatch().Label([]byte(name), []byte(label)) }
	for want, add := range map[string]func(*graph.Builder){
		`"7" has both "a" and "b"`: func(b *graph.Builder) { label(b, "7", "a"); label(b, "7", "b") },
		`would be called "a (1)"`:  func(b *graph.Builder) { label(b, "1", "a"); label(b, "2", "a"); label(b, "3", "a (1)") },
		`"x" has both "1" and "2"`: func(b *graph.Builder) {
			b.NewBatch().SetInteger([]byte("x"), "c", 1)
			b.NewBatch().SetInteger([]byte("x"), "c", 2)
		},
		"has both text and integer": func(b *graph.Builder) {
			b.NewBatch().SetInteger([]byte("x"), "c", 1)
			b.NewBatch().SetText([]byte("y"), "c", "")
		},
	} {
		_, inMemory := recipe{add: add}.build(t.Context(), graph.Budget{}, nil)
		_, err := recipe{add: add}.build(t.Context(), graph.Budget{Memory: roomy}, sealAlways())
		if !strings.Contains(fmt.Sprint(err), want) || fmt.Sprint(err) != fmt.Sprint(inMemory) {
			t.Errorf("got %v, and in memory %v; want %s", err, inMemory, want)
		}
	}
}

func TestAFailedSealEndsTheReading(t *testing.T) {
	temp, read := filepath.Join(t.TempDir(), "absent"), datasets.Progress{}
	o := datasets.Options{Budget: graph.Budget{Memory: leastMemory, Temp: temp}, Overflow: sealAlways(), Progress: func(p datasets.Progress) { read = p }}
	_, err := datasets.Open(t.Context(), publicdata.Path(t, "webgraph/cnr-2000/cnr-2000.graph"), o)
	if !strings.Contains(fmt.Sprint(err), temp) || read.Step != "reading" || read.Bytes > read.Total/2 {
		t.Errorf("got %v after %+v", err, read)
	}
}

func TestEachJobCanBeCancelled(t *testing.T) {
	r := random(20_000, 9000, 9000, true)
	for _, job := range []string{"numbering", "counting", "dealing"} {
		ctx, cancel := context.WithCancel(t.Context())
		o := sealAlways()
		o.observe = func(e runtime.Event) {
			if e.Job == job {
				cancel()
			} else if ctx.Err() != nil {
				t.Errorf("%s ran after %s was cancelled", e.Job, job)
			}
		}
		if _, err := r.build(ctx, graph.Budget{Memory: roomy}, o); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", job, err)
		}
		cancel()
	}
}

func TestBucketsCountPast32Bits(t *testing.T) {
	const tiles, each, memory = 60_000, 105_000, 20 << 30
	b := &builder{Pile: &segment.Pile{Threads: 16, Budget: graph.Budget{Memory: memory}}, sizes: sizesFor(memory), set: &tile.Set{}}
	edges := slices.Repeat([]int64{each}, tiles)
	edges[7] = 5 << 30
	buckets, bucketOf := b.chooseBuckets(edges)
	var total int64
	for _, k := range buckets {
		if total += k.edges; k.end-k.first > 1 && 16*k.bytes > b.own {
			t.Fatalf("16 buckets such as %+v do not fit", k)
		}
	}
	if hub := buckets[bucketOf[7]]; total != (tiles-1)*each+5<<30 || hub.first != 7 || hub.end != 8 {
		t.Errorf("there are %d edges, and the hub is in %+v", total, hub)
	}
	if short, ok := errors.AsType[*paged.MemoryError](b.admit(247_000_000, edges[7])); !ok || short.Least < 8*edges[7] {
		t.Errorf("got %v", short)
	}
	if err := b.admit(247_000_000, 100_000_000); err != nil {
		t.Error(err)
	}
}

func TestTilesLiePast32Bits(t *testing.T) {
	if strconv.IntSize < 64 || goruntime.GOOS == "windows" {
		t.Skip("it maps a large sparse file")
	}
	const links, tileBytes = 1 << 29, 4 << 29
	set := &tile.Set{Shape: tile.ShapeOf(9000), Tiles: make([]tile.Tile, 2*tile.Colours)}
	layouts := make([]layout, len(set.Tiles))
	for i := range layouts {
		layouts[i][tileArrays-2] = tileBytes // the far sources
	}
	temp := must(paged.CreateTemp(t.TempDir()))
	must(temp.WriteAt(segment.Bytes([]uint32{1234}), int64(len(layouts))*tileBytes-4))
	pointTiles(set, layouts, must(temp.Map()))
	_, far := set.Edges()
	if last := set.Tiles[15].Far.Sources[links-1]; far != 16*links || last != 1234 || set.Spans[1].Size() != 8*tileBytes {
		t.Errorf("there are %d links, of which the last is %d, and a span has %d bytes", far, last, set.Spans[1].Size())
	}
}
