package graph_test

import (
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/rondo/rondo/graph"
)

// addAtOnce shares calls among goroutines, each with a Batch.
func addAtOnce(b *graph.Builder, goroutines int, calls []func(*graph.Batch)) {
	var all sync.WaitGroup
	for first := range goroutines {
		all.Go(func() {
			batch := b.NewBatch()
			for i := first; i < len(calls); i += goroutines {
				calls[i](batch)
			}
		})
	}
	all.Wait()
}

func TestLostWeightsAddUpAlikeInAnyOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		weight := rapid.OneOf(rapid.Float64Range(0.001, 1000), rapid.SampledFrom([]float64{0, 1, 0x1p-53, 0x1p-106, 1e-290, 1e290}))
		var calls []func(*graph.Batch)
		exact := map[string]*big.Rat{"0": new(big.Rat), "1": new(big.Rat)}
		for _, name := range rapid.SliceOf(rapid.SampledFrom([]string{"0", "1", "a", ""})).Draw(t, "losers") {
			lost := weight.Draw(t, "weight")
			calls = append(calls, func(batch *graph.Batch) { batch.AddLostWeight([]byte(name), lost) })
			if exact[name] == nil {
				exact[name] = new(big.Rat)
			}
			exact[name].Add(exact[name], new(big.Rat).SetFloat64(lost))
		}
		build := func(goroutines int, calls []func(*graph.Batch)) *graph.Graph {
			b := graph.NewBuilder(graph.Rules{Reverse: true})
			b.NewBatch().AddIDs([]int64{1, 0}, nil)
			addAtOnce(b, goroutines, calls)
			g, err := b.Build(t.Context())
			if err != nil || g.Weighted() || g.Edges() != 1 || g.Nodes() != len(exact) {
				t.Fatalf("got %+v and %v", g, err)
			}
			return g
		}
		g, again := build(1, calls), build(3, rapid.Permutation(calls).Draw(t, "order"))
		for node := range g.Nodes() {
			want, _ := exact[g.Name(node)].Float64()
			lost, links := g.LostWeight(node), map[string]float64{"0": 1}[g.Name(node)]
			if math.Abs(lost-want) > 0x1p-52*want || lost != again.LostWeight(node) || g.OutWeight(node) != links+lost {
				t.Fatalf("%q loses %v or %v of %v, want %v", g.Name(node), lost, again.LostWeight(node), g.OutWeight(node), want)
			}
		}
	})
}

func TestEachNodeOfManyKeepsItsLostWeightAndColumns(t *testing.T) {
	const nodes = 20_000
	var calls []func(*graph.Batch)
	for _, id := range rand.New(rand.NewPCG(1, 2)).Perm(nodes) {
		calls = append(calls, func(batch *graph.Batch) {
			name := []byte(strconv.Itoa(id))
			batch.AddWeighted(name, []byte("0"), 0.5)
			batch.AddLostWeight(name, float64(id%3))
			batch.SetInteger(name, "minus", int64(-id))
			batch.SetText(name, "name", string(name))
		})
	}
	var b graph.Builder
	addAtOnce(&b, 3, calls)
	g, err := b.Build(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for node := range nodes {
		got := []any{g.LostWeight(node), g.OutWeight(node), g.Integer("minus", node), g.Text("name", node)}
		if want := []any{float64(node % 3), float64(node%3) + 0.5, int64(-node), strconv.Itoa(node)}; !slices.Equal(got, want) {
			t.Fatalf("node %d has %v, want %v", node, got, want)
		}
	}
}

func TestUnusableLostWeightsAreRefused(t *testing.T) {
	for _, weight := range []float64{-1, math.NaN(), math.Inf(1), 1e-300} {
		var b graph.Builder
		b.NewBatch().AddLostWeight([]byte("a"), weight)
		if _, err := b.Build(t.Context()); !errors.Is(err, graph.ErrWeight) {
			t.Errorf("%v: got %v", weight, err)
		}
	}
}
