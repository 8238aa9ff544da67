package kmeans

import (
	"math"

	"github.com/rondo/rondo/internal/nearest"
	"github.com/rondo/rondo/internal/numeric"
	"github.com/rondo/rondo/iterate"
)

// All that changes during a run is in these types, which the executor keeps.

type (
	block  = iterate.Rows[point, global, tally]
	totals = iterate.Totals[global, tally]
)

type point struct {
	// label is the nearest centre, and measure what is left of its [nearest.Match] margin. While
	// a start is chosen, they are the nearest candidate and the squared distance to it.
	label   int32
	measure coarse
}

// A coarse is the upper half of a float64: all of its range, rounded towards 0.
type coarse uint32

func coarsen(x float64) coarse  { return coarse(math.Float64bits(x) >> 32) }
func (c coarse) value() float64 { return math.Float64frombits(uint64(c) << 32) }

type global struct {
	phase   phase
	restart int
	survey  survey

	// The last of the candidates are the batch, which the points have not yet met.
	draws, candidates, batch int

	// afresh asks for the sums of whole clusters, and not of the points that move.
	afresh                    bool
	changed, empty, relocated int
	current, best             outcome
}

// An outcome is how the rounds from one start went.
type outcome struct {
	rounds    int
	converged bool
	inertia   float64
	inertias  numeric.Trace
}

type tally struct {
	survey  survey
	changed int
	inertia numeric.Sum
}

// A model names the parts of the loop's model.
type model struct {
	table nearest.Table
	// losses is how much the last round took from the margins of each cluster's points.
	losses []float64
	// Each of the rows, which ascend, is lent to an empty cluster for one round.
	lentRows, lentTo []float64
	sums             clusterSums

	bestCentres       []float64
	candidates, batch []float64
}

func (s *solver) modelParts() [8]int {
	parts := [8]int{nearest.TableSize(s.k, s.columns), s.k, s.k, s.k, s.k * clusterSumSize(s.columns)}
	if !s.startGiven {
		parts[5], parts[6], parts[7] = s.k*s.columns, s.mostCandidates()*s.columns, nearest.TableSize(s.batchSize(), s.columns)
	}
	return parts
}

func (s *solver) modelSize() (size int) {
	for _, part := range s.modelParts() {
		size += part
	}
	return size
}

func (s *solver) modelOn(numbers []float64) model {
	var parts [8][]float64
	for i, size := range s.modelParts() {
		parts[i], numbers = numbers[:size:size], numbers[size:]
	}
	return model{nearest.TableOn(parts[0], s.k, s.columns), parts[1], parts[2], parts[3], clusterSums{parts[4], s.columns}, parts[5], parts[6], parts[7]}
}

// sumsSize is the most that any phase needs. The survey and the shortlists need less than these.
func (s *solver) sumsSize() int {
	size := s.k * clusterSumSize(s.columns)
	if !s.startGiven {
		size = max(size, s.mostCandidates()*(s.columns+1))
	}
	return size
}
