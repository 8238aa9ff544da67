package iterate_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unsafe"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/numeric"
	"github.com/rondo/rondo/iterate"
	"github.com/rondo/rondo/runtime"
)

// inert is a valid program that does nothing, for any types.
func inert[V, G any, T comparable]() iterate.VertexProgram[V, G, T] {
	return iterate.VertexProgram[V, G, T]{
		Name:   "inert",
		Map:    func(b *iterate.Block[V, G, T]) { clear(b.Messages) },
		Reduce: func(*iterate.Block[V, G, T]) {},
	}
}

func TestBlocksDescribeTheirNodes(t *testing.T) {
	type facts struct {
		node        int32
		starts      uint8
		out, looped float64
	}
	for _, s := range []sample{nearLinks, nearLinks.withWeights(), farLinks, {nodes: 3, edges: 5}, {}} {
		g, edges := s.build(t)
		want := make([]facts, s.nodes)
		for node := range want {
			want[node] = facts{node: int32(node), starts: 1}
		}
		for _, e := range edges {
			if want[e.Source].out += e.Weight; e.Source == e.Target {
				want[e.Source].looped += e.Weight
			}
		}
		program := inert[facts, struct{}, struct{}]()
		program.Start = func(b *iterate.Block[facts, struct{}, struct{}]) {
			for i, old := range b.Values {
				b.Values[i] = facts{node: int32(b.Node(i)), starts: old.starts + 1, out: b.OutWeights[i]}
			}
			for i, weight := range b.SelfLoops() {
				b.Values[i].looped = weight
			}
		}
		if !slices.Equal(mustRun(t, program, g, nil).Values, want) {
			t.Errorf("%+v: the blocks disagree with the edges", s)
		}
	}
}

func TestBlocksShowLostWeight(t *testing.T) {
	var builder graph.Builder
	batch, want := builder.NewBatch(), make([][2]float64, 20_000)
	for node := range want {
		lost := float64(node % 3)
		batch.AddIDs([]int64{int64(node), 0}, nil)
		batch.AddLostWeight([]byte(strconv.Itoa(node)), lost)
		want[node] = [2]float64{lost, 1 + lost}
	}
	g, err := builder.Build(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	program := inert[[2]float64, struct{}, struct{}]()
	program.Start = func(b *iterate.Block[[2]float64, struct{}, struct{}]) {
		for i, weight := range b.OutWeights {
			b.Values[i][1] = weight
		}
		for i, weight := range b.LostWeights() {
			b.Values[i][0] = weight
		}
	}
	if !slices.Equal(mustRun(t, program, g, nil).Values, want) {
		t.Error("the blocks disagree with what was added")
	}
}

func TestRoundingsCoverAHubsSum(t *testing.T) {
	type sum struct{ gathered, roundings float64 }
	type block = iterate.Block[sum, struct{}, struct{}]
	g, edges := sample{nodes: 2, edges: 300_000, reach: 1}.build(t)
	var links float64
	for _, e := range edges {
		links += float64(1 - e.Target)
	}
	for _, credit := range []float64{0.1, 1.0 / 3, 1.0 / 7, 0.57, math.Pi} {
		program := inert[sum, struct{}, struct{}]()
		program.Map = func(b *block) { b.Messages[0] = credit }
		program.Reduce = func(b *block) { b.Values[0] = sum{b.Gathered[0], float64(b.Roundings())} }
		got := mustRun(t, program, g, nil).Values[0]
		if lost := math.Abs(math.FMA(credit, links, -got.gathered)) / got.gathered / numeric.Unit; lost > got.roundings || got.roundings > links/100 {
			t.Errorf("%v credits of %v lost %.1f units, with %v roundings", links, credit, lost, got.roundings)
		}
	}
}

func TestWithoutADriverZeroTalliesStop(t *testing.T) {
	g, _ := nearLinks.build(t)
	for _, busyRounds := range []int{0, 4} {
		program := inert[int8, struct{}, bool]()
		program.Reduce = func(b *iterate.Block[int8, struct{}, bool]) {
			if b.Node(len(b.Values)-1) == g.Nodes()-1 && b.Round <= busyRounds {
				*b.Tally = true
			}
		}
		if got := mustRun(t, program, g, nil).Rounds; got != busyRounds+1 {
			t.Errorf("%d rounds, of which %d were busy", got, busyRounds)
		}
	}
}

func TestTheDriverReadsTalliesAndSetsTheGlobal(t *testing.T) {
	type tally struct{ last, sum int }
	g, _ := nearLinks.build(t)
	program := inert[struct{}, int, tally]()
	program.Global = 2
	program.Map = func(b *iterate.Block[struct{}, int, tally]) {
		clear(b.Messages)
		*b.Tally = tally{b.Node(0), b.Tally.sum + *b.Global*len(b.Values)}
	}
	program.Drive = func(round int, global *int, tallies []tally) bool {
		if !slices.IsSortedFunc(tallies, func(a, b tally) int { return a.last - b.last }) {
			t.Errorf("the tallies are out of order: %v", tallies)
		}
		*global = 0
		for _, tally := range tallies {
			*global += tally.sum
		}
		return round == 1
	}
	program.Progress = func(global *int) iterate.Progress { return iterate.Progress{Done: 1 / float64(*global)} }
	var last runtime.Event
	result := mustRun(t, program, g, runtime.Local{Threads: 8, Observe: func(e runtime.Event) { last = e }})
	want := 2 * g.Nodes() * g.Nodes()
	if result.Global != want || result.Rounds != 1 || last.Job != "inert" || last.Round != 1 || last.Done != 1/float64(want) {
		t.Errorf("got %d after %d rounds, and the event %v; want %d", result.Global, result.Rounds, last, want)
	}
}

func TestSameBytesOnAnyThreads(t *testing.T) {
	type block = iterate.Block[float64, float64, float64]
	// The sines make any change in the order of a sum show in the result.
	program := iterate.VertexProgram[float64, float64, float64]{
		Gather: iterate.SumTimesWeight,
		Map: func(b *block) {
			for i, value := range b.Values {
				b.Messages[i] = math.Sin(value + *b.Global + float64(b.Node(i)))
				*b.Tally += b.Messages[i]
			}
		},
		Reduce: func(b *block) { copy(b.Values, b.Gathered) },
		Drive: func(round int, global *float64, tallies []float64) bool {
			for _, tally := range tallies {
				*global += tally
			}
			return round == 4
		},
	}
	for _, s := range []sample{nearLinks.withWeights(), farLinks} {
		g, _ := s.build(t)
		for _, inPlace := range []bool{false, true} {
			program.InPlace = func(*float64) bool { return inPlace }
			first := mustRun(t, program, g, iterate.Threads(1))
			for _, threads := range []int{2, 3, 8} {
				if again := mustRun(t, program, g, iterate.Threads(threads)); !slices.Equal(again.Values, first.Values) || again.Global != first.Global {
					t.Errorf("%+v, in place %v: %d threads give another result", s, inPlace, threads)
				}
			}
		}
	}
}

func failure[V, G any, T comparable](ctx context.Context, p iterate.VertexProgram[V, G, T], g *graph.Graph) error {
	_, err := p.Run(ctx, g, nil)
	return err
}

func TestTypesWithPointersAreRefused(t *testing.T) {
	type nested struct {
		Count int
		Inner [2]struct{ Label string }
	}
	ctx := t.Context()
	g, _ := sample{nodes: 20, edges: 30}.build(t)
	for name, err := range map[string]error{
		"*int":           failure(ctx, inert[*int, int, int](), g),
		"[]float64":      failure(ctx, inert[[]float64, int, int](), g),
		"map[int]int":    failure(ctx, inert[int, map[int]int, int](), g),
		"func()":         failure(ctx, inert[int, func(), int](), g),
		"chan int":       failure(ctx, inert[int, int, chan int](), g),
		"error":          failure(ctx, inert[int, int, error](), g),
		"unsafe.Pointer": failure(ctx, inert[unsafe.Pointer, int, int](), g),
		"field Label":    failure(ctx, inert[int, int, nested](), g),
	} {
		if err == nil || !strings.Contains(err.Error(), name) || !strings.Contains(err.Error(), "holds a pointer") {
			t.Errorf("%s: %v", name, err)
		}
	}
	if err := failure(ctx, inert[[3]byte, complex128, struct{ on bool }](), g); err != nil {
		t.Error(err)
	}
}

func TestFailures(t *testing.T) {
	type program = iterate.VertexProgram[int, int, int]
	g, _ := nearLinks.build(t)
	for _, c := range []struct {
		spoil func(*program)
		want  string
	}{
		{func(p *program) { p.Map = nil }, "both Map and Reduce"},
		{func(p *program) { p.Reduce = nil }, "both Map and Reduce"},
		{func(p *program) { p.Gather = -1 }, "no Gather -1"},
		{func(p *program) { p.Gather = iterate.Max + 1 }, "no Gather"},
		{func(p *program) { p.Reduce = func(*iterate.Block[int, int, int]) { panic("boom") } }, "panic: boom"},
		{func(p *program) { p.Drive = func(int, *int, []int) bool { panic("boom") } }, "panic: boom"},
	} {
		p := inert[int, int, int]()
		c.spoil(&p)
		if err := failure(t.Context(), p, g); err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), "inert") {
			t.Errorf("got %v, want an error with %q", err, c.want)
		}
	}
	if err := failure(t.Context(), inert[int, int, int](), nil); err == nil {
		t.Error("a program ran on a nil graph")
	}
}

func TestCancellation(t *testing.T) {
	g, _ := nearLinks.build(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	program := inert[int, int, int]()
	program.Drive = func(round int, _ *int, _ []int) bool {
		if round == 2 {
			cancel()
		}
		return round > 2
	}
	if err := failure(ctx, program, g); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}
