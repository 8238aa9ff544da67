package iterate_test

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/iterate"
)

// tester is what testing.T and rapid.T share.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
	Context() context.Context
}

// A sample describes a random graph with repeats, self-loops and a few hubs.
// Its weights are small multiples of 1/4, so sums of them are exact in any order.
type sample struct {
	nodes, edges int
	reach        int // the most that a link spans, unless it leads to a hub
	weighted     bool
	seed         uint64
}

var (
	nearLinks = sample{nodes: 2<<13 + 5, edges: 80_000, reach: 20}
	farLinks  = sample{nodes: 1<<17 + 4321, edges: 400_000, reach: 1 << 17} // its message slots are reordered
)

func (s sample) withWeights() sample {
	s.weighted = true
	return s
}

func (s sample) build(t tester) (*graph.Graph, []graph.Edge) {
	t.Helper()
	random := rand.New(rand.NewPCG(s.seed, 1))
	nodes, edges := make([]int64, s.nodes), make([]graph.Edge, s.edges)
	for node := range nodes {
		nodes[node] = int64(node)
	}
	var ends []int64
	var weights []float64
	for i := range edges {
		e := graph.Edge{Source: random.IntN(s.nodes), Weight: 1}
		e.Target = ((e.Source+random.IntN(2*s.reach+1)-s.reach)%s.nodes + s.nodes) % s.nodes
		if random.IntN(5) == 0 {
			e.Target = random.IntN(3) * (s.nodes - 1) / 2
		}
		if s.weighted {
			e.Weight = float64(random.IntN(12)) / 4
			weights = append(weights, e.Weight)
		}
		edges[i], ends = e, append(ends, int64(e.Source), int64(e.Target))
	}
	b := graph.NewBuilder(graph.Rules{})
	batch := b.NewBatch()
	batch.AddNodeIDs(nodes)
	batch.AddIDs(ends, weights)
	g, err := b.Build(t.Context())
	if err != nil {
		t.Fatalf("build: %v", err)
	}
	return g, edges
}

func mustRun[V, G any, T comparable](t tester, p iterate.VertexProgram[V, G, T], g *graph.Graph, on iterate.Executor) iterate.Result[V, G] {
	t.Helper()
	result, err := p.Run(t.Context(), g, on)
	if err != nil {
		t.Fatalf("run: %v", err)
	}
	return result
}

// message differs between nodes and between rounds, and has either sign.
func message(node, round int) float64 { return float64((node+1)*(7919+round*104729)%20011 - 10005) }

// A witness is what a node gathered in each round.
type witness [3]float64

type watchBlock = iterate.Block[witness, int, struct{}]

// watch sends the same messages whatever was gathered. Its global value is the round.
func watch(gather iterate.Gather) iterate.VertexProgram[witness, int, struct{}] {
	return iterate.VertexProgram[witness, int, struct{}]{
		Gather: gather,
		Map: func(b *watchBlock) {
			for i := range b.Messages {
				b.Messages[i] = message(b.Node(i), b.Round)
			}
		},
		Reduce: func(b *watchBlock) {
			for i, gathered := range b.Gathered {
				b.Values[i][b.Round-1] = gathered
			}
		},
		Drive: func(round int, next *int, _ []struct{}) bool {
			*next = round + 1
			return round == len(witness{})
		},
	}
}

var gathers = []struct {
	gather iterate.Gather
	empty  float64
	fold   func(result, message, weight float64) float64
}{
	{iterate.Sum, 0, func(r, m, _ float64) float64 { return r + m }},
	{iterate.SumTimesWeight, 0, func(r, m, w float64) float64 { return r + m*w }},
	{iterate.Min, math.Inf(1), func(r, m, _ float64) float64 { return min(r, m) }},
	{iterate.MinPlusWeight, math.Inf(1), func(r, m, w float64) float64 { return min(r, m+w) }},
	{iterate.Max, math.Inf(-1), func(r, m, _ float64) float64 { return max(r, m) }},
}

// A seat is where a node's block lies among all blocks.
type seat struct{ partition, turn int }

// seats learns the blocks' order from their tallies, which partitions do not share.
func seats(t tester, g *graph.Graph) []seat {
	type block = iterate.Block[seat, struct{}, seat]
	return mustRun(t, iterate.VertexProgram[seat, struct{}, seat]{
		Map: func(b *block) {
			if b.Tally.turn == 0 {
				b.Tally.partition = b.Node(0)
			}
			b.Tally.turn++
			for i := range b.Values {
				b.Values[i], b.Messages[i] = *b.Tally, 0
			}
		},
		Reduce: func(*block) {},
		Drive:  func(int, *struct{}, []seat) bool { return true },
	}, g, nil).Values
}

// checkGathers runs a plain round, one in place, and another plain one.
func checkGathers(t tester, s sample) {
	const inPlaceRound = 2
	g, edges := s.build(t)
	seats := seats(t, g)
	for _, c := range gathers {
		program := watch(c.gather)
		program.InPlace = func(round *int) bool { return *round == inPlaceRound }
		got := mustRun(t, program, g, iterate.Threads(3)).Values
		for round := 1; round <= len(witness{}); round++ {
			want := slices.Repeat([]float64{c.empty}, s.nodes)
			for _, e := range edges {
				sent := round - 1
				if from, to := seats[e.Source], seats[e.Target]; round == inPlaceRound && from.partition == to.partition && from.turn < to.turn {
					sent = round
				}
				want[e.Target] = c.fold(want[e.Target], message(e.Source, sent), e.Weight)
			}
			for node := range want {
				if got := got[node][round-1]; got != want[node] {
					t.Fatalf("%+v, Gather %d, round %d: node %d gathered %v, want %v", s, c.gather, round, node, got, want[node])
				}
			}
		}
	}
}

func TestGathersMatchALoopOnSmallGraphs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		checkGathers(t, sample{
			nodes:    rapid.IntRange(1, 300).Draw(t, "nodes"),
			edges:    rapid.IntRange(0, 3000).Draw(t, "edges"),
			reach:    rapid.IntRange(0, 300).Draw(t, "reach"),
			weighted: rapid.Bool().Draw(t, "weighted"),
			seed:     rapid.Uint64().Draw(t, "seed"),
		})
	})
}

func TestGathersMatchALoopAcrossPartitions(t *testing.T) {
	for _, s := range []sample{nearLinks, nearLinks.withWeights(), farLinks, farLinks.withWeights()} {
		checkGathers(t, s)
	}
}

func TestLocality(t *testing.T) {
	for _, s := range []sample{nearLinks, farLinks} {
		g, edges := s.build(t)
		seats, near, seen := seats(t, g), 0, map[int]bool{}
		for _, e := range edges {
			if seats[e.Source].partition == seats[e.Target].partition {
				near++
			}
		}
		for _, seat := range seats {
			seen[seat.partition] = true
		}
		share, partitions := iterate.Locality(g)
		if share != float64(near)/float64(s.edges) || partitions != len(seen) || partitions < 3 || (share > 0.5) != (s == nearLinks) {
			t.Errorf("%+v: a share of %v in %d partitions, but %d links are near in %d", s, share, partitions, near, len(seen))
		}
	}
}

func TestAReduceSeesWhatWasSentAndLeavesTheMessages(t *testing.T) {
	type block = iterate.Block[[2]float64, int, struct{}]
	for _, s := range []sample{nearLinks, farLinks} {
		g, _ := s.build(t)
		for _, inPlace := range []bool{false, true} {
			got := mustRun(t, iterate.VertexProgram[[2]float64, int, struct{}]{
				Map: func(b *block) {
					for i := range b.Values {
						b.Values[i][1], b.Messages[i] = b.Messages[i], message(b.Node(i), b.Round)
					}
				},
				Reduce: func(b *block) {
					for i := range b.Values {
						b.Values[i][0], b.Gathered[i] = b.Sent(i), float64(-b.Node(i))
					}
				},
				Drive:   func(round int, _ *int, _ []struct{}) bool { return round == 2 },
				InPlace: func(*int) bool { return inPlace },
			}, g, nil).Values
			for node := range got {
				if want := [2]float64{message(node, 1), float64(-node)}; got[node] != want {
					t.Fatalf("%+v, in place %v: node %d saw %v, want %v", s, inPlace, node, got[node], want)
				}
			}
		}
	}
}
