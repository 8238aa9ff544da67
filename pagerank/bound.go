package pagerank

import (
	"math"

	"github.com/rondo/rondo/internal/numeric"
)

// A round turns x into y, and each link carries credit from one or the other.
// So y misses its own equation by at most d|y-x|, plus what rounding did, and
// as the equation contracts by d, y is within 1/(1-d) times that of its solution.
// Lost weight changes none of this: it is a link to the jumps, with credit from x.

// otherRoundings covers, generously, all that touches a rank outside the
// gathering: reading the damping, weights and seeds from decimals, their sums,
// adding lost weight to an out-weight, the map, the reduce, and settling a self-loop.
const otherRoundings = 32

// underflow covers credits too small for float64. Each is off by at most
// 2^-1075 for a unit of weight, and 2^45 links or lost weights weigh at
// most 1e290 each.
const underflow = 1e-20

// sumDrift bounds the part of the relative error in the compensated sums of
// weights and seeds that grows with their length. It shows from 2^26 terms on.
func sumDrift(terms int64) float64 {
	const sums = 4 // a credit depends on no more, even where a self-loop is settled
	drift := float64(terms) * numeric.Unit
	return sums * drift * drift
}

// farthest is the distance between any two vectors that sum to 1.
const farthest = 2

// global is what the driver knows.
type global struct {
	mass           float64 // the ranks are this multiple of a vector that sums to 1
	toAll, toSeeds float64 // the next round's jumps
	dangling       float64 // the rank that they pass on
	danglingError  float64 // bounds the rounding in that
	sumDrift       float64 // never changes

	bound        float64 // on the error after the last round but those of a leap
	change, pace float64 // how far that round moved the ranks, and that over the round before
	floor        float64 // the part of bound that is rounding, and that no round removes
	phase        phase
	round        int
	leap         leap
	bounds       numeric.Trace
}

// A tally is a partition's account of one round.
type tally struct {
	mass, change, dangling   float64
	rankError, danglingError float64 // bounds on rounding
}

func (t *tally) addRanks(mass, change float64, roundings int) {
	t.mass += mass
	t.change += change
	t.rankError += float64((mass + change) * (float64(roundings+otherRoundings) * numeric.Unit))
}

// addDangling takes a sum with at most one term for each node: all of its rank,
// or the share that it loses.
func (t *tally) addDangling(dangling float64, terms int) {
	t.dangling += dangling
	t.danglingError += float64(dangling * (float64(terms+otherRoundings) * numeric.Unit))
}

func merge(tallies []tally) (total tally) {
	var mass, dangling numeric.Sum
	for _, t := range tallies {
		mass.Add(t.mass)
		dangling.Add(t.dangling)
		total.change += t.change
		total.rankError += t.rankError
		total.danglingError += t.danglingError
	}
	total.mass, total.dangling = mass.Value(), dangling.Value()
	return total
}

// prove bounds the error of the ranks that the last round left, once they are
// divided by the mass.
func (g *global) prove(total tally, damping float64) {
	const margin = 1 + 1e-9 // for the rounding in the change and in these lines
	before := g.mass
	if g.sweeping() {
		g.mass = total.mass // only a plain round keeps the mass
	}
	rounding := total.rankError + float64(damping*g.danglingError) + float64(g.sumDrift*(total.mass+total.change)) + underflow
	g.floor = margin * rounding / (1 - damping) / before
	residual := margin * (damping*total.change/(1-damping) + math.Abs(g.mass-before)) / before
	g.bound = min(g.floor+residual, farthest)
	g.change, g.pace = total.change, min(total.change/max(g.change, underflow), damping)
	g.bounds.Add(g.bound)
}
