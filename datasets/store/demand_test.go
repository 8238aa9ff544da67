package store

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/files/filestest"
	"github.com/rondo/rondo/internal/paged"
	"github.com/rondo/rondo/internal/storedir"
	"github.com/rondo/rondo/internal/tile"
	"github.com/rondo/rondo/pagerank"
)

// wide has 32 partitions, in about 80 MB.
func wide(t *testing.T) *graph.Graph {
	const nodes = 32 << 15
	random, b := rand.New(rand.NewPCG(3, 4)), graph.NewBuilder(graph.Rules{})
	batch, ids, weights := b.NewBatch(), make([]int64, 2*nodes), make([]float64, nodes)
	for range 5 {
		for i := range weights {
			ids[2*i], ids[2*i+1], weights[i] = random.Int64N(nodes), int64(i), random.Float64()
		}
		batch.AddIDs(ids, weights)
	}
	return build(t, b)
}

func TestOnlyWhatIsKeptIsFetched(t *testing.T) {
	whole := wide(t)
	path, temp := saved(t, whole), t.TempDir()
	m, err := readManifest(t.Context(), path)
	must(t, err)
	size := m.Files["part-00000.arrow"].Bytes
	ctx, remote := filestest.With(t.Context())
	g, err := OpenWithin(ctx, path, 2, paged.OnDemand(graph.Budget{Temp: temp}))
	must(t, err)
	set := tile.Of(g)
	fetches := func(what string, least, most int64, err error) {
		t.Helper()
		if got := remote.Bytes.Swap(0); err != nil || got < least || got > most {
			t.Fatalf("%s fetched %d of %d bytes: %v", what, got, size, err)
		}
	}
	near, far := set.Edges()
	if wantNear, wantFar := tile.Of(whole).Edges(); near != wantNear || far != wantFar {
		t.Errorf("it counts %d near edges and %d far ones", near, far)
	}
	fetches("opening", 1, size/500, g.Derive(ctx, graph.InLists|graph.OutLists, 0))
	fetches("a quarter", size/4, size/4+3*chunkBytes, set.Keep(ctx, 8, 16))
	fetches("a part of that", 0, 0, set.Keep(ctx, 12, 16))
	_, err = set.Neighbours(ctx, 2, 12, 16, true, true)
	fetches("the out-lists", size/2, size, err)
	_, err = set.Neighbours(ctx, 2, 12, 16, false, true)
	fetches("the in-lists", 0, 0, err)
	if held := residentBytes(t, temp); held > size/8+2*chunkBytes {
		t.Errorf("for an eighth of %d bytes, %d are in memory", size, held)
	}
	fetches("nothing", 0, 0, set.Keep(ctx, 0, 0))
	if held := residentBytes(t, temp); held > 0 {
		t.Errorf("%d bytes are still in memory", held)
	}

	copied, err := readManifest(t.Context(), saved(t, g))
	if must(t, err); !reflect.DeepEqual(copied, m) {
		t.Error("a copy has other checksums")
	}
	runtime.KeepAlive(g)

	t.Run("damage shows in its own partitions", func(t *testing.T) {
		file, err := os.OpenFile(filepath.Join(path, "part-00000.arrow"), os.O_WRONLY, 0)
		must(t, err)
		_, err = file.WriteAt([]byte("damage"), size/64*21) // the middle of partition 10
		must(t, errors.Join(err, file.Close()))
		for _, ctx := range []context.Context{ctx, t.Context()} {
			g, err := OpenWithin(ctx, path, 2, paged.OnDemand(graph.Budget{}))
			must(t, err)
			must(t, tile.Of(g).Keep(ctx, 16, 20))
			_, ranking := pagerank.Rank(ctx, g)
			for _, err := range []error{tile.Of(g).Keep(ctx, 8, 12), ranking, Write(ctx, filepath.Join(t.TempDir(), "copy.rondo"), g)} {
				if !errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), "part-00000.arrow") {
					t.Errorf("got %v", err)
				}
			}
		}
	})
}

func TestAPartitionThatIsNotFetchedCannotBeRead(t *testing.T) {
	g, err := OpenWithin(t.Context(), saved(t, small(t)), 1, paged.OnDemand(graph.Budget{}))
	must(t, err)
	defer func() {
		if recover() == nil {
			t.Error("it was read")
		}
	}()
	tile.Of(g).Partition(0)
}

func TestNoDamageGivesAWrongGraphOnDemand(t *testing.T) {
	path := saved(t, small(t))
	far, _ := filestest.With(t.Context())
	for _, name := range []string{storedir.Names, "part-00000.arrow", "column-00001.arrow"} {
		file := filepath.Join(path, name)
		content, err := os.ReadFile(file)
		must(t, err)
		for i, at := 0, 0; at < len(content); i, at = i+1, at+1+len(content)/300 {
			content[at] ^= 1 << (at % 8)
			must(t, errors.Join(os.Remove(file), os.WriteFile(file, content, 0o600)))
			g, err := OpenWithin([]context.Context{t.Context(), far}[i%2], path, 1, paged.OnDemand(graph.Budget{}))
			if err == nil {
				_, lookup := g.Lookup("a")
				_, column := tile.Of(g).Columns[1].Fetched()
				err = errors.Join(lookup, column, tile.Of(g).Keep(t.Context(), 0, 1))
			}
			if !errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), name) {
				t.Fatalf("damage at %d of %s: got %v", at, name, err)
			}
			content[at] ^= 1 << (at % 8)
		}
		must(t, errors.Join(os.Remove(file), os.WriteFile(file, content, 0o600)))
	}
}

func TestNamesAndColumnsAreFetchedOnceTheyAreUsed(t *testing.T) {
	ctx, remote := filestest.With(t.Context())
	g, err := OpenWithin(ctx, saved(t, longNames(t)), 2, paged.OnDemand(graph.Budget{Memory: 32 << 20}))
	must(t, err)
	if _, err := pagerank.Rank(ctx, g, pagerank.Rounds(1)); err != nil || len(g.Columns()) != 2 || remote.Bytes.Load() > 2<<20 {
		t.Errorf("ranking fetched %d bytes: %v", remote.Bytes.Load(), err)
	}
	const node = longNodes - 1
	if g.Name(node) != longName(node) || g.Integer("size", node) != node<<32 || remote.Bytes.Load() > 30<<20 {
		t.Errorf("the names are wrong, or came with the titles in %d bytes", remote.Bytes.Load())
	}
}
