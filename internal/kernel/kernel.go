// Package kernel holds the loops in which graph jobs spend their time: gathers
// along links, and arithmetic on whole blocks of nodes.
//
// A gather folds groups of Lanes lists of one length. A group is stored
// interleaved, the first entry of each list and then the second, so each
// vector lane folds one list from its start to its end and no branch depends
// on a degree. The assembly and its pure-Go twin give the same bits. The
// noasm build tag leaves the assembly out.
package kernel

import (
	"math"
	"unsafe"
)

//go:generate go run -C ../../tools ./kernelgen -pkg kernel -out ../internal/kernel/generated_amd64.s -stubs ../internal/kernel/generated_amd64.go

// Lanes is the number of lists in a group.
const Lanes = 8

// An Op says how the values along a list are folded into one.
type Op uint8

// With weights, Sum multiplies each value by its weight, and Min adds it.
// Max takes no weights.
const (
	Sum Op = iota
	Min
	Max
)

// Identity returns the fold of an empty list.
func (op Op) Identity() float64 {
	switch op {
	case Min:
		return math.Inf(1)
	case Max:
		return math.Inf(-1)
	default:
		return 0
	}
}

// Fold takes one more value into a result, treating NaN and the two zeros as
// the vector instructions do.
func (op Op) Fold(result, value float64) float64 {
	switch {
	case op == Sum:
		return result + value
	case op == Min && value < result, op == Max && value > result:
		return value
	default:
		return result
	}
}

// Index is the type of a list's entries.
type Index interface{ uint16 | uint32 }

// Pieces are short lists, by falling length. Those of one length are in groups,
// and the few left over follow one after another.
type Pieces[I Index] struct {
	Shortest int       // at least 1
	Counts   []uint32  // Counts[n] pieces have the length Shortest+n
	Targets  []uint16  // one for each piece
	Index    []I       // the values of any further entries are fetched ahead
	Weights  []float64 // nil, or beside Index
	Next     Streams
}

// Streams are the starts of two arrays that will be read next, or both nil. Near
// gathers leave the memory idle, so they fetch some of each meanwhile.
type Streams [2]unsafe.Pointer

// Gather folds values along each piece, and the outcome into its target's result.
// The assembly checks neither counts, entries nor targets: whoever makes them must.
func Gather[I Index](op Op, results []float64, pieces Pieces[I], values []float64) {
	gatherWith(best(), op, results, pieces, values)
}

// Prefetch asks for values that will soon be read.
func Prefetch(values []float64) { prefetchWith(best(), values) }

type instructionSet uint8

const (
	pureGo instructionSet = iota
	avx2
	avx512
)
