package iterate_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/iterate"
	"github.com/rondo/rondo/runtime"
)

func ExampleTogether() {
	var builder graph.Builder
	builder.Add("a", "b")
	builder.Add("b", "c")
	g, err := builder.Build(context.Background())
	if err != nil {
		panic(err)
	}
	type block = iterate.Block[float64, struct{}, bool]
	var searches []iterate.VertexProgram[float64, struct{}, bool]
	for source := range g.Nodes() {
		searches = append(searches, iterate.VertexProgram[float64, struct{}, bool]{
			Gather: iterate.MinPlusWeight,
			Start: func(b *block) {
				for i := range b.Values {
					if b.Node(i) != source {
						b.Values[i] = math.Inf(1)
					}
				}
			},
			Map: func(b *block) { copy(b.Messages, b.Values) },
			Reduce: func(b *block) {
				for i, hops := range b.Gathered {
					if hops < b.Values[i] {
						b.Values[i], *b.Tally = hops, true
					}
				}
			},
		})
	}
	results, err := iterate.Together(context.Background(), g, searches, nil)
	if err != nil {
		panic(err)
	}
	for _, result := range results {
		fmt.Println(result.Values, result.Rounds)
	}
	// Output:
	// [0 1 2] 3
	// [+Inf 0 1] 2
	// [+Inf +Inf 0] 1
}

// A script says how many rounds a program takes, and in bit r whether round r is in place.
type script struct {
	rounds  int
	inPlace uint8
}

type chaos struct {
	sum     float64
	inPlace bool
}

type chaotic = iterate.VertexProgram[float64, chaos, float64]

// program lets any change in a gathered value, or in the order of a sum, show in its result.
func (s script) program(gather iterate.Gather, salt int) chaotic {
	type block = iterate.Block[float64, chaos, float64]
	return chaotic{
		Gather: gather,
		Global: chaos{sum: float64(salt)},
		Map: func(b *block) {
			for i, value := range b.Values {
				scrambled := (math.Float64bits(value) + math.Float64bits(b.Global.sum) + uint64(b.Node(i))) * 0x9e3779b97f4a7c15
				b.Messages[i] = float64(int64(scrambled)) / 3e18
				*b.Tally += b.Messages[i]
			}
		},
		Reduce: func(b *block) {
			for i, gathered := range b.Gathered {
				b.Values[i] = gathered + b.Sent(i)
			}
		},
		Drive: func(round int, global *chaos, tallies []float64) bool {
			for _, tally := range tallies {
				global.sum = global.sum/2 + tally
			}
			global.inPlace = s.inPlace>>(round+1)&1 == 1
			return round == s.rounds
		},
		InPlace: func(global *chaos) bool { return global.inPlace },
	}
}

func checkTogether(t tester, g *graph.Graph, gather iterate.Gather, scripts []script) {
	var programs []chaotic
	for i, s := range scripts {
		programs = append(programs, s.program(gather, i))
	}
	results, err := iterate.Together(t.Context(), g, programs, iterate.Threads(3))
	if err != nil || len(results) != len(programs) {
		t.Fatalf("got %d results, and %v", len(results), err)
	}
	for i, got := range results {
		want := mustRun(t, programs[i], g, iterate.Threads(1))
		same := slices.EqualFunc(got.Values, want.Values, func(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) })
		if !same || got.Global != want.Global || got.Rounds != scripts[i].rounds {
			t.Fatalf("Gather %d: program %d of %v differs from its run alone", gather, i, scripts)
		}
	}
}

func TestTogetherMatchesRunOnSmallGraphs(t *testing.T) {
	scripts := rapid.Custom(func(t *rapid.T) script {
		return script{rapid.IntRange(0, 4).Draw(t, "rounds"), rapid.Uint8().Draw(t, "in place")}
	})
	rapid.Check(t, func(t *rapid.T) {
		s := sample{nodes: rapid.IntRange(0, 300).Draw(t, "nodes"), reach: 50, weighted: rapid.Bool().Draw(t, "weighted"), seed: rapid.Uint64().Draw(t, "seed")}
		s.edges = s.nodes * rapid.IntRange(0, 20).Draw(t, "degree")
		g, _ := s.build(t)
		count := rapid.IntRange(0, 19).Draw(t, "programs")
		checkTogether(t, g, rapid.SampledFrom(gathers).Draw(t, "gather").gather, rapid.SliceOfN(scripts, count, count).Draw(t, "scripts"))
	})
}

func TestTogetherMatchesRunAcrossPartitions(t *testing.T) {
	// All are in place in round 1, some in round 2, and none in round 3.
	scripts := []script{{3, 0b110}, {3, 0b010}, {1, 0b110}, {2, 0b110}, {0, 0}, {2, 0b010}, {1, 0b010}, {3, 0b110}, {2, 0b100}, {2, 0b010}}
	for _, s := range []sample{nearLinks, farLinks.withWeights()} {
		g, _ := s.build(t)
		for i, c := range gathers {
			checkTogether(t, g, c.gather, scripts[:[]int{8, 10, 2, 3, 2}[i]])
		}
	}
}

func TestTogetherReportsTheLeastProgress(t *testing.T) {
	g, _ := sample{nodes: 20, edges: 30}.build(t)
	programs := slices.Repeat([]iterate.VertexProgram[int, int, int]{inert[int, int, int]()}, 4)
	for i, done := range []float64{0.5, 0.25, 0.75} {
		programs[i+1].Progress = func(*int) iterate.Progress { return iterate.Progress{Done: done} }
	}
	var last runtime.Event
	if _, err := iterate.Together(t.Context(), g, programs, runtime.Local{Observe: func(e runtime.Event) { last = e }}); err != nil || last.Done != 0.25 {
		t.Errorf("got %v, and the event %v", err, last)
	}
	programs[2].Gather = iterate.Min
	if _, err := iterate.Together(t.Context(), g, programs, nil); err == nil || !strings.Contains(err.Error(), "differ in Gather") {
		t.Errorf("got %v for two kinds of Gather", err)
	}
}
