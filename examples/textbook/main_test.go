package main

import (
	"maps"
	"math"
	"path/filepath"
	"testing"

	"github.com/rondo/rondo/datasets"
	"github.com/rondo/rondo/internal/publicdata"
	"github.com/rondo/rondo/iterate"
	"github.com/rondo/rondo/jobs/lines"
	"github.com/rondo/rondo/pagerank"
	"github.com/rondo/rondo/runtime"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func checkAgreement(t *testing.T, path string) {
	const tolerance = 1e-9
	ctx := t.Context()
	g := must(datasets.Open(ctx, path, datasets.Options{}))
	want := must(pagerank.Rank(ctx, g))
	wantOf := maps.Collect(want.Top(g.Nodes()))

	var distances []float64
	for _, on := range []iterate.Local{{Threads: 4}, {Threads: 1, Memory: runtime.LeastMemory}} {
		links := must(parseLinks.Run(ctx, lines.Of(path), on))
		defer links.Close()
		ranks := must(pageRank(tolerance).Run(ctx, nil, links, on))
		defer ranks.Close()
		distance := 0.0
		err := ranks.Each(ctx, func(page string, rank float64) error {
			distance += math.Abs(rank/ranks.Global.pages - wantOf[page])
			return nil
		})
		if err != nil || int(ranks.Global.pages) != g.Nodes() || !(distance <= tolerance+want.ErrorBound()) {
			t.Errorf("%v pages are %g from the solver's ranks (%v)", ranks.Global.pages, distance, err)
		}
		distances = append(distances, distance)
	}
	if distances[0] != distances[1] {
		t.Errorf("the executors differ: %v", distances)
	}
}

func TestAgreesWithTheSolver(t *testing.T) { checkAgreement(t, "../links.tsv") }

func TestAgreesWithTheSolverOnPublicGraphs(t *testing.T) {
	for _, name := range []string{"wiki-Vote.txt.gz", "email-Eu-core.txt.gz"} {
		checkAgreement(t, filepath.Join(publicdata.Dir(t), "snap", name))
	}
}
