package kmeans

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/rondo/rondo/internal/nearest"
	"github.com/rondo/rondo/internal/numeric"
	"github.com/rondo/rondo/iterate"
)

// ErrNotConverged is wrapped by the error of a run whose rounds ran out.
var ErrNotConverged = iterate.ErrNotConverged

// mostClusters keeps the numbers of the default start's candidates within 32 bits.
const mostClusters = 1 << 28

// Clusters is a result. The labels and the inertia belong to these centres.
type Clusters struct {
	// Centres has a row for each cluster.
	Centres *mat.Dense
	// Labels has the nearest centre of each point, and the first of any that tie.
	Labels []int
	// Sizes counts the points of each cluster. With fewer than k distinct points, some have none.
	Sizes []int
	// Inertia is the sum of the squared distances from the points to their centres.
	Inertia float64
	// Rounds counts Lloyd's rounds, from the start that was kept.
	Rounds int

	inertias numeric.Trace
}

// Convergence yields rounds, and the inertia after each. Of many rounds it has only some, and the last.
// All but that are differences of large sums, and so may be off by 1e-15 of the points' whole spread.
func (c *Clusters) Convergence() iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		for round, inertia := range c.inertias.Before(c.Rounds) {
			if !yield(round, inertia) {
				return
			}
		}
		yield(c.Rounds, c.Inertia)
	}
}

// Cluster splits the rows of points into k clusters. It reads a [mat.Dense] or an
// [iterate.Matrix] in place. If the rounds run out, it returns the clusters that
// it has, and an error that wraps [ErrNotConverged].
func Cluster(ctx context.Context, points mat.Matrix, k int, options ...Option) (*Clusters, error) {
	s, err := newSolver(points, k, options)
	if err != nil {
		return nil, err
	}
	first, err := s.firstModel()
	if err != nil {
		return nil, err
	}
	result, err := iterate.DenseLoop[point, global, tally]{
		Name:      "kmeans",
		Model:     first,
		Settings:  iterate.Settings{"k": s.k, "the seed": s.seed, "the number of restarts": s.restarts, "the cap on rounds": s.maxRounds, "the tolerance": s.tolerance, "whether a start is given": s.startGiven},
		Sums:      s.sumsSize(),
		UsualSums: s.k * clusterSumSize(s.columns),
		Scratch:   nearest.ScratchSize(s.columns),
		Map:       s.pass,
		Drive:     func(t *totals) (bool, error) { return s.drive(t.Context, t) },
		Progress:  s.progress,
	}.Run(ctx, rowsOf(points), s.executor)
	if err != nil {
		return nil, err
	}
	if err := result.Global.survey.check(); err != nil {
		return nil, err
	}
	return s.clusters(result)
}

// A solver is all that stays the same during a run.
type solver struct {
	settings
	k, points, columns int
}

func newSolver(points mat.Matrix, k int, options []Option) (*solver, error) {
	set, err := settle(k, options)
	if err != nil {
		return nil, err
	}
	if isNil(points) {
		return nil, errors.New("the points are nil")
	}
	s := &solver{settings: set, k: k}
	switch s.points, s.columns = points.Dims(); {
	case s.points == 0 || s.columns == 0:
		return nil, errors.New("there are no points")
	case k > s.points:
		return nil, fmt.Errorf("k is %d, which is more than the number of points, %d", k, s.points)
	}
	return s, nil
}

func (s *solver) firstModel() ([]float64, error) {
	numbers := make([]float64, s.modelSize())
	if !s.startGiven {
		return numbers, nil
	}
	if k, columns := s.start.Dims(); k != s.k || columns != s.columns {
		return nil, fmt.Errorf("the start has %d centres of %d columns, but k is %d and the points have %d columns", k, columns, s.k, s.columns)
	}
	centres := s.modelOn(numbers).table.Centres
	mat.NewDense(s.k, s.columns, centres).Copy(s.start)
	if err := firstFault(centres, 0, s.columns).check(); err != nil {
		return nil, fmt.Errorf("the start: %w", err)
	}
	return numbers, nil
}

func (s *solver) clusters(result iterate.DenseResult[point, global]) (*Clusters, error) {
	kept := result.Global.best
	c := &Clusters{
		Centres: mat.NewDense(s.k, s.columns, slices.Clone(s.modelOn(result.Model).table.Centres)),
		Labels:  make([]int, s.points), Sizes: make([]int, s.k), Inertia: kept.inertia, Rounds: kept.rounds, inertias: kept.inertias,
	}
	for row, p := range result.Values {
		c.Labels[row] = int(p.label)
		c.Sizes[p.label]++
	}
	if !kept.converged {
		return c, fmt.Errorf("%w: the rounds ran out at %d, and the centres were still moving", ErrNotConverged, kept.rounds)
	}
	return c, nil
}

func (s *solver) progress(g *global) iterate.Progress {
	note := "choosing a start"
	if g.phase > weighing {
		note = fmt.Sprintf("%d points changed cluster", g.changed)
	}
	if s.restarts > 1 {
		note = fmt.Sprintf("start %d of %d: %s", min(g.restart+1, s.restarts), s.restarts, note)
	}
	return iterate.Progress{Done: math.Min(1, float64(g.restart)/float64(s.restarts)), Note: note}
}
