package kmeans

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A run that is capped ends with a round's centres, and with the labels of the round after.
func TestEachRoundsInertiaIsThatOfItsLabelsAndCentres(t *testing.T) {
	random, points := rand.New(rand.NewPCG(1, 1)), mat.NewDense(500, 3, nil)
	points.Apply(func(_, _ int, _ float64) float64 { return 1000 + random.Float64() }, points)
	start := Start(points.Slice(0, 7, 0, 3))
	whole, err := Cluster(t.Context(), points, 7, start, Tolerance(0))
	if err != nil || whole.Rounds < 5 {
		t.Fatal(whole, err)
	}
	for round, got := range whole.Convergence() {
		if round == 1 {
			continue
		}
		labelled, _ := Cluster(t.Context(), points, 7, start, Tolerance(0), MaxRounds(round-1))
		moved, _ := Cluster(t.Context(), points, 7, start, Tolerance(0), MaxRounds(round))
		want := 0.0
		for row, label := range labelled.Labels {
			distance := floats.Distance(points.RawRowView(row), moved.Centres.RawRowView(label), 2)
			want += distance * distance
		}
		if math.Abs(got-want) > 1e-9*want {
			t.Errorf("round %d: got %v, want %v", round, got, want)
		}
	}
}
