// Package generate writes large graphs for benchmarks and tests.
//
// [Lift] enlarges a real graph while keeping its degrees, its locality and the
// rate at which PageRank converges on it. [RMAT] draws a graph with skewed
// degrees and no locality at all.
//
// Both write an edge list with one "source<TAB>target" line for each edge,
// sorted as numbers by source and then target, with no repeats, comments or
// header. Both use all cores. Each random draw is a hash of the seed and of what
// is being drawn, so the bytes depend on the arguments alone: not on the number
// of cores, the processor or the Go release.
package generate

import "errors"

// ErrSize is wrapped by the error for a size outside a generator's limits.
// Nothing has been written when it is returned.
var ErrSize = errors.New("size out of range")
