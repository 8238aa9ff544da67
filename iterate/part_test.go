package iterate_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/tile"
	"github.com/rondo/rondo/iterate"
	"github.com/rondo/rondo/runtime"
)

func scatteredGraph(t rapid.TB, nodes, edges int) *graph.Graph {
	random, b := rand.New(rand.NewPCG(1, 0)), new(graph.Builder)
	batch := b.NewBatch()
	for node := range nodes {
		batch.AddNodeIDs([]int64{int64(node)})
	}
	for range edges {
		// Hubs make repeats, and packed slots in a large graph.
		source, target := random.IntN(1+random.IntN(nodes)), random.IntN(1+random.IntN(1+random.IntN(nodes)))
		batch.AddIDs([]int64{int64(source), int64(target)}, []float64{float64(random.IntN(5))})
	}
	g, err := b.Build(context.Background())
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func stir(hash uint64, values ...uint64) uint64 {
	for _, value := range values {
		hash = (hash ^ value ^ hash>>29) * 0x9e3779b97f4a7c15
	}
	return hash + 1
}

func TestAPartsListsAreTheGraphsEdges(t *testing.T) {
	type part = iterate.Part[[2]uint64, struct{}, struct{}, struct{}]
	for nodes, memory := range map[int]int64{1: 0, 30: 12 << 20, 20_000: 0, 140_000: 0, 200_000: 40 << 20} {
		g := scatteredGraph(t, nodes, 3*nodes)
		tile.Of(g).Budget = graph.Budget{Memory: memory, Temp: t.TempDir()}
		want := make([][2]uint64, nodes)
		for e := range g.All() {
			want[e.Target][0] = stir(want[e.Target][0], uint64(e.Source), uint64(e.Weight))
			want[e.Source][1] = stir(want[e.Source][1], uint64(e.Target), uint64(e.Weight))
		}
		if err := g.Derive(t.Context(), graph.InLists, 3); err != nil { // without the weights, which must then be added
			t.Fatal(err)
		}
		got, err := iterate.PartProgram[[2]uint64, struct{}, struct{}, struct{}]{
			Lists: graph.InLists | graph.OutLists | graph.ListWeights,
			Step: func(p *part) {
				for i := range p.Values {
					_ = append(p.Out(i), p.In(i)...)
					for at, node := range p.In(i) {
						p.Values[i][0] = stir(p.Values[i][0], uint64(node), uint64(p.InWeights(i)[at]))
					}
					for at, node := range p.Out(i) {
						p.Values[i][1] = stir(p.Values[i][1], uint64(node), uint64(p.OutWeights(i)[at]))
					}
				}
			},
		}.Run(t.Context(), g, iterate.Threads(3))
		if err != nil || !slices.Equal(got.Values, want) || got.Rounds != 0 {
			t.Errorf("%d nodes: wrong lists after %d rounds: %v", nodes, got.Rounds, err)
		}
		if lists, err := tile.Of(g).Neighbours(t.Context(), 1, 0, tile.Of(g).Partitions(), true, true); err != nil || (lists[0].Span.Size() > 0) != (memory > 0) {
			t.Errorf("%d nodes in %d bytes: the lists are in the wrong place: %v", nodes, memory, err)
		}
	}
}

// A gossip is a program in which every value depends on all that a node was ever told, in order.
type gossip struct {
	nodes, rounds int
	dense         []bool // by round
}

const gossipWidth = 3

// act is what an active node does.
func (c gossip) act(round int, value uint64) (to []uint32, again bool) {
	if round < c.rounds {
		for i := range value >> 20 % 3 {
			to = append(to, uint32(stir(value, i)>>8%uint64(c.nodes)))
		}
	}
	return to, round < c.rounds && value>>30%4 == 0
}

func (c gossip) isDense(round int) bool { return round < len(c.dense) && c.dense[round] }

func (c gossip) program(first []bool) iterate.PartProgram[uint64, uint64, int, struct{}] {
	return iterate.PartProgram[uint64, uint64, int, struct{}]{
		Width: gossipWidth,
		Dense: func(round *int) bool { return c.isDense(*round) },
		Drive: func(round int, next *int, _ []struct{}) bool { *next = round + 1; return false },
		Step: func(p *iterate.Part[uint64, uint64, int, struct{}]) {
			for i := range p.Values {
				if p.Round == 0 && first[p.First+i] {
					p.Activate(i)
				}
			}
			for i, message := range p.Mail() {
				p.Values[i] = stir(p.Values[i], message)
				p.Activate(i)
			}
			for _, i := range p.TakeActive() {
				p.Values[i] = stir(p.Values[i], uint64(p.First+int(i)), p.Published[p.Values[i]%uint64(len(p.Published))])
				to, again := c.act(p.Round, p.Values[i])
				if p.Send(p.Values[i], to...); again {
					p.Activate(int(i))
				}
			}
			for at := range p.Messages {
				p.Messages[at] = stir(p.Values[at/gossipWidth], uint64(at%gossipWidth))
			}
		},
	}
}

// model knows nothing of partitions.
func (c gossip) model(active []bool) (values []uint64, rounds int) {
	values = make([]uint64, c.nodes)
	published := make([]uint64, c.nodes*gossipWidth)
	var mail [][2]uint64
	for ; ; rounds++ {
		for _, letter := range mail {
			values[letter[0]], active[letter[0]] = stir(values[letter[0]], letter[1]), true
		}
		mail = nil
		for node := range values {
			if !active[node] {
				continue
			}
			values[node] = stir(values[node], uint64(node), published[values[node]%uint64(len(published))])
			var to []uint32
			to, active[node] = c.act(rounds, values[node])
			for _, target := range to {
				mail = append(mail, [2]uint64{uint64(target), values[node]})
			}
		}
		for at := range published {
			if c.isDense(rounds) {
				published[at] = stir(values[at/gossipWidth], uint64(at%gossipWidth))
			}
		}
		if mail == nil && !slices.Contains(active, true) && !c.isDense(rounds+1) {
			return values, rounds
		}
	}
}

func TestMailActiveSetsAndDenseRoundsMatchAModel(t *testing.T) {
	graphs := []*graph.Graph{scatteredGraph(t, 50, 0), scatteredGraph(t, 25_001, 0)}
	rapid.Check(t, func(t *rapid.T) {
		g := rapid.SampledFrom(graphs).Draw(t, "graph")
		c := gossip{g.Nodes(), rapid.IntRange(0, 8).Draw(t, "rounds"), rapid.SliceOfN(rapid.Bool(), 0, 10).Draw(t, "dense")}
		first, apart := make([]bool, c.nodes), rapid.SampledFrom([]int{1, 7, 9000}).Draw(t, "apart")
		for node := 0; node < c.nodes; node += apart {
			first[node] = true
		}
		got, err := c.program(first).Run(context.Background(), g, iterate.Threads(rapid.IntRange(1, 4).Draw(t, "threads")))
		if want, rounds := c.model(first); err != nil || got.Rounds != rounds || !slices.Equal(got.Values, want) {
			t.Fatalf("the values differ after %d rounds, want %d: %v", got.Rounds, rounds, err)
		}
	})
}

type relay = iterate.PartProgram[int, int, struct{}, int]

func TestASparseRoundAllocatesLittleAndHasZeroTalliesElsewhere(t *testing.T) {
	const rounds = 2000
	g := scatteredGraph(t, 30_000, 0)
	program := relay{
		Step: func(p *iterate.Part[int, int, struct{}, int]) {
			if *p.Tally = 1; p.Round < rounds && (p.Round > 0 || p.First == 0) {
				p.Send(0, uint32(p.Round*5000%30_000))
			}
		},
		Drive: func(round int, _ *struct{}, tallies []int) bool {
			return round > 0 && tallies[0]+tallies[1]+tallies[2]+tallies[3] != 1
		},
	}
	allocations := testing.AllocsPerRun(1, func() {
		if got, err := program.Run(t.Context(), g, nil); err != nil || got.Rounds != rounds {
			t.Errorf("%d rounds: %v", got.Rounds, err)
		}
	})
	if allocations > 10*rounds {
		t.Errorf("%v allocations", allocations)
	}
}

func TestMisusedPartPrograms(t *testing.T) {
	type part = iterate.Part[int, int, struct{}, int]
	g, idle := scatteredGraph(t, 10, 10), func(*part) {}
	for want, program := range map[string]relay{
		"needs a Step":          {},
		"no Dense":              {Step: idle, Width: 1},
		"Width must be":         {Step: idle, Width: -1},
		"no node 10 to send to": {Step: func(p *part) { p.Send(0, 10) }},
		"out of range":          {Step: func(p *part) { p.Activate(10) }},
	} {
		if _, err := program.Run(t.Context(), g, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if err := g.Derive(t.Context(), graph.OutLists, 0); err != nil {
		t.Fatal(err)
	}
	if _, err := (relay{Step: func(p *part) { p.Out(0) }}).Run(t.Context(), g, nil); !errors.Is(err, runtime.ErrPanic) || !strings.Contains(err.Error(), "Lists do not name") {
		t.Errorf("a list that was not asked for: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := (relay{Step: func(p *part) { cancel(); p.Activate(0) }}).Run(ctx, g, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("a program that never ends: %v", err)
	}
}
