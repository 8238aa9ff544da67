package checkpoint_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/iterate"
	"github.com/rondo/rondo/jobs/bfs"
	"github.com/rondo/rondo/jobs/cdlp"
	"github.com/rondo/rondo/jobs/harmonic"
	"github.com/rondo/rondo/jobs/hits"
	"github.com/rondo/rondo/jobs/kmeans"
	"github.com/rondo/rondo/jobs/lcc"
	"github.com/rondo/rondo/jobs/scc"
	"github.com/rondo/rondo/jobs/sssp"
	"github.com/rondo/rondo/jobs/wcc"
	"github.com/rondo/rondo/pagerank"
)

// Sizes of input: one partition, and two.
const tiny, wide = 24, 8400

// A program returns all that its jobs ended with.
type program func(ctx context.Context, on iterate.Executor) (any, error)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// webOf has enough near links for sweeps, and enough far ones for mail.
func webOf(t testing.TB, nodes int, seed uint64) *graph.Graph {
	var b graph.Builder
	random := rand.NewPCG(seed, 2) // its own numbers, unlike those of rand.Rand's methods, are fixed for ever
	for node := range nodes {
		for _, reach := range []uint64{3, 5, uint64(nodes)} {
			b.AddWeighted(strconv.Itoa(node), strconv.Itoa((node+int(random.Uint64()%reach))%nodes), float64(1+random.Uint64()%4))
		}
	}
	g, err := b.Build(t.Context())
	must(t, err)
	return g
}

func pointsOf(rows int, seed uint64) *mat.Dense {
	numbers, random := make([]float64, 2*rows), rand.NewPCG(seed, 3)
	for i := range numbers {
		numbers[i] = float64(random.Uint64() % 1000)
	}
	return mat.NewDense(rows, 2, numbers)
}

func valuesOf(ranks *pagerank.Ranks) []any {
	var values []float64
	for _, rank := range ranks.All() {
		values = append(values, rank)
	}
	return []any{values, ranks.Rounds(), ranks.ErrorBound()}
}

func ranking(g *graph.Graph, options ...pagerank.Option) program {
	return func(ctx context.Context, on iterate.Executor) (any, error) {
		ranks, err := pagerank.Rank(ctx, g, append([]pagerank.Option{pagerank.Tolerance(1e-3), pagerank.On(on)}, options...)...)
		if err != nil {
			return nil, err
		}
		return valuesOf(ranks), nil
	}
}

func clustering(points *mat.Dense, options ...kmeans.Option) program {
	return func(ctx context.Context, on iterate.Executor) (any, error) {
		return kmeans.Cluster(ctx, points, 3, append([]kmeans.Option{kmeans.Restarts(2), kmeans.Tolerance(0.01), kmeans.On(on)}, options...)...)
	}
}

// gossip's values depend on the order of its messages. It counts, and fails on one key in round 2.
func gossip(keys, stride int) program {
	type step = iterate.Step[int, string, int, int]
	loop := iterate.Loop[int, int, string, string, int, int]{
		Name: "gossip", Partition: iterate.ByRange[int](3),
		Map: func(key int, heard string, friends iter.Seq[int], s *step) error {
			for friend := range friends {
				s.Emit(friend, fmt.Sprint(key, heard[len(heard)/2:]))
			}
			return nil
		},
		Reduce: func(key int, heard string, news iter.Seq[string], s *step) (string, error) {
			if key == 1 && s.Round == 2 {
				return "", errors.New("deaf")
			}
			for item := range news {
				heard += item
				s.Count("heard", 1)
			}
			*s.Tally += len(heard)
			return heard[max(0, len(heard)-20):], nil
		},
		Drive: func(round int, sum *int, tallies []int) bool {
			*sum = *sum*3 + tallies[0]
			return round == 6
		},
	}
	friends := iterate.Splits[int, int]{{Name: "friends", Read: func(_ context.Context, feed *iterate.Feed[int, int]) error {
		for key := range keys {
			if err := errors.Join(feed.Put(key, key*stride%keys), feed.Put(key, key/2)); err != nil {
				return err
			}
		}
		return nil
	}}}
	return func(ctx context.Context, on iterate.Executor) (any, error) {
		result, err := loop.Run(ctx, nil, friends, on)
		if err != nil {
			return nil, err
		}
		defer result.Close()
		values := map[int]string{}
		err = result.Each(ctx, func(key int, value string) error {
			values[key] = value
			return nil
		})
		return []any{values, result.Global, result.Rounds}, err
	}
}

type kind struct {
	name string
	run  program
}

// leaping has rounds whose ranks are only in the messages, and whose bound so stands still.
func leaping(t testing.TB) kind {
	b := graph.NewBuilder(graph.Rules{Undirected: true})
	for node := range wide {
		b.Add(strconv.Itoa(node), strconv.Itoa(node+node%3))
		b.Add(strconv.Itoa(node), strconv.Itoa(node+1))
	}
	g, err := b.Build(t.Context())
	must(t, err)
	options := []pagerank.Option{pagerank.Tolerance(1e-9), pagerank.Seeds(map[string]float64{"8190": 1})}
	ranks, err := pagerank.Rank(t.Context(), g, options...)
	must(t, err)
	bounds := map[float64]bool{}
	for _, bound := range ranks.Convergence() {
		bounds[bound] = true
	}
	if len(bounds) > ranks.Rounds()-8 {
		t.Fatalf("%d rounds with %d bounds show too few leaps", ranks.Rounds(), len(bounds))
	}
	return kind{"leaps", ranking(g, options...)}
}

// kindsOf has every built-in job that loops, and so every kind of program.
func kindsOf(t testing.TB, size int) []kind {
	g := webOf(t, size, 1)
	type on = iterate.Executor
	return []kind{
		{"pagerank", ranking(g)},
		{"sets", func(ctx context.Context, on on) (any, error) { // eight together, and then one
			var sets []map[string]float64
			for node := range 9 {
				sets = append(sets, map[string]float64{strconv.Itoa(node): 1})
			}
			all, err := pagerank.RankSets(ctx, g, sets, pagerank.Rounds(3), pagerank.On(on))
			var values []any
			for _, ranks := range all {
				values = append(values, valuesOf(ranks))
			}
			return values, err
		}},
		{"bfs", func(ctx context.Context, on on) (any, error) { return bfs.Hops(ctx, g, "0", on) }},
		{"sssp", func(ctx context.Context, on on) (any, error) { return sssp.Distances(ctx, g, "0", on) }},
		{"wcc", func(ctx context.Context, on on) (any, error) { return wcc.Components(ctx, g, on) }},
		{"scc", func(ctx context.Context, on on) (any, error) { return scc.Components(ctx, g, on) }},
		{"lcc", func(ctx context.Context, on on) (any, error) { return lcc.Coefficients(ctx, g, on) }},
		{"cdlp", func(ctx context.Context, on on) (any, error) {
			labels, ran, err := cdlp.Communities(ctx, g, 4, on)
			return []any{labels, ran}, err
		}},
		{"hits", func(ctx context.Context, on on) (any, error) {
			return short(hits.Scores(ctx, g, hits.Options{MaxRounds: 4}, on))
		}},
		{"harmonic", func(ctx context.Context, on on) (any, error) {
			return short(harmonic.Centrality(ctx, g, harmonic.Options{Registers: 16, MaxRounds: 4}, on))
		}},
		{"kmeans", clustering(pointsOf(size, 1))},
		{"loop", gossip(min(size, 200), 7)},
	}
}

// short makes the want of rounds a part of the result.
func short(result any, err error) (any, error) {
	if errors.Is(err, iterate.ErrNotConverged) {
		return []any{result, err.Error()}, nil
	}
	return result, err
}
