// The race detector cannot see that the assembly's loads of a Slot are ordered,
// and would report what they guard, so it gets the Go twins.

//go:build !noasm && !race

package kernel

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

// best follows GODEBUG, so cpu.avx512f=off and cpu.avx2=off step down.
func best() instructionSet {
	switch {
	case cpu.X86.HasAVX512F && cpu.X86.HasAVX2:
		return avx512
	case cpu.X86.HasAVX2:
		return avx2
	default:
		return pureGo
	}
}

type assembly func(results *float64, targets *uint16, counts *uint32, shortest, longest int, index, fetchUpTo *byte, weights, values *float64, identity float64, next, nextToo *byte)

// kernels is indexed by instruction set less one, index width, Op and weighting.
var kernels = [2][2][3][2]assembly{
	{
		{{sum16AVX2, sumWeighted16AVX2}, {min16AVX2, minWeighted16AVX2}, {max16AVX2, max16AVX2}},
		{{sum32AVX2, sumWeighted32AVX2}, {min32AVX2, minWeighted32AVX2}, {max32AVX2, max32AVX2}},
	},
	{
		// Near values are in the cache, where plain loads can be twice as fast as the gather instruction.
		{{sum16AVX2, sumWeighted16AVX2}, {min16AVX2, minWeighted16AVX2}, {max16AVX2, max16AVX2}},
		{{sum32AVX512, sumWeighted32AVX512}, {min32AVX512, minWeighted32AVX512}, {max32AVX512, max32AVX512}},
	},
}

// cachedValues stay in a core's cache, where asking for them ahead only costs time.
const cachedValues = 1 << 17

func gatherWith[I Index](set instructionSet, op Op, results []float64, p Pieces[I], values []float64) {
	if set == pureGo || len(p.Targets) == 0 {
		gatherGo(op, results, p, values)
		return
	}
	var fetchUpTo unsafe.Pointer
	if len(values) > cachedValues && len(p.Index) >= Lanes {
		fetchUpTo = unsafe.Pointer(&p.Index[len(p.Index)-Lanes])
	}
	kernel := kernels[set-1][unsafe.Sizeof(p.Index[0])/4][op][weighting(p.Index, p.Weights, len(p.Index))]
	kernel(&results[0], &p.Targets[0], &p.Counts[0], p.Shortest, p.Shortest+len(p.Counts)-1,
		(*byte)(unsafe.Pointer(&p.Index[0])), (*byte)(fetchUpTo), unsafe.SliceData(p.Weights), &values[0], op.Identity(), (*byte)(p.Next[0]), (*byte)(p.Next[1]))
}

func prefetchWith(set instructionSet, values []float64) {
	if set != pureGo && len(values) > 0 {
		prefetchLines(&values[0], len(values))
	}
}

type rowAssembly func(results *float64, targets *uint16, entries, lists int, index *byte, lastEntry int, weights *float64, length int, values *float64, rowBytes int, identity float64)

// rowKernels is indexed by index width, Op and weighting.
var rowKernels = [2][3][2]rowAssembly{
	{{sumRows16, sumWeightedRows16}, {minRows16, minWeightedRows16}, {maxRows16, maxRows16}},
	{{sumRows32, sumWeightedRows32}, {minRows32, minWeightedRows32}, {maxRows32, maxRows32}},
}

func gatherRowsWith[I Index](set instructionSet, op Op, results []Row, targets []uint16, g Groups[I], rows Rows) {
	if set == pureGo || len(targets) == 0 {
		gatherRowsGo(op, results, targets, g, rows)
		return
	}
	kernel := rowKernels[unsafe.Sizeof(g.Index[0])/4][op][weighting(g.Index, g.Weights, len(targets)*g.Length)]
	kernel(&results[0][0], &targets[0], len(targets)*g.Length, g.Lists, (*byte)(unsafe.Pointer(&g.Index[0])), len(g.Index)-1,
		unsafe.SliceData(g.Weights), g.Length, &rows.Values[0], 8*rows.Stride, op.Identity())
}

// weighting returns 1 if there are weights. It panics unless the slices hold all the entries.
func weighting[I Index](index []I, weights []float64, entries int) int {
	_ = index[entries-1]
	if weights == nil {
		return 0
	}
	_ = weights[entries-1]
	return 1
}

// vectorPart returns how many of n elements the dense assembly takes.
func vectorPart(set instructionSet, n int) int {
	if set == pureGo {
		return 0
	}
	return n &^ (Lanes - 1)
}

func divideRows(set instructionSet, out, values, divisors []float64, undivided *laneSums) (done int) {
	if done = vectorPart(set, len(values)); done > 0 {
		divideAVX2(&out[0], &values[0], &divisors[0], done, (*[Lanes]float64)(undivided))
	}
	return done
}

func scaleAddRows(set instructionSet, values []float64, factor, term float64) (done int) {
	if done = vectorPart(set, len(values)); done > 0 {
		scaleAddAVX2(&values[0], done, factor, term)
	}
	return done
}

func replaceRows(set instructionSet, values, next []float64, sums, changes *laneSums) (done int) {
	if done = vectorPart(set, len(values)); done > 0 {
		replaceAVX2(&values[0], &next[0], done, (*[Lanes]float64)(sums), (*[Lanes]float64)(changes))
	}
	return done
}

func toColumnsPart(set instructionSet, columns Columns, rows []Row) (done int) {
	if done = vectorPart(set, len(rows)); done > 0 {
		_ = columns.At(RowWidth-1, done)
		toColumnsAVX2(&columns.Values[0], 8*columns.Stride, &rows[0][0], done)
	}
	return done
}

func toRowsPart(set instructionSet, rows Rows, places []uint16, columns Columns, chosen *Mask) (done int) {
	if done = vectorPart(set, len(places)); done > 0 {
		_ = columns.At(RowWidth-1, done)
		toRowsAVX2(&rows.Values[0], 8*rows.Stride, &places[0], done, &columns.Values[0], 8*columns.Stride, (*[RowWidth]int64)(chosen))
	}
	return done
}

func translateWith(set instructionSet, keys, table []uint32) {
	if set == pureGo || len(keys) == 0 {
		translateGo(keys, table)
		return
	}
	translateAhead(&keys[0], len(keys), &table[0])
}

func findWith(set instructionSet, refs, hashes []uint64, slots []Slot) {
	if set == pureGo || len(hashes) == 0 {
		findGo(refs, hashes, slots)
		return
	}
	findAhead(&refs[0], &hashes[0], len(hashes), (*byte)(unsafe.Pointer(&slots[0])), lineShift(slots))
}

func maxBytesWith(set instructionSet, row, rows []uint64, index []uint32) bool {
	if set == pureGo || len(row) != 8 || len(index) == 0 {
		return maxBytesGo(row, rows, index)
	}
	return maxBytesAVX2(&row[0], &rows[0], &index[0], len(index))
}

func countWith(set instructionSet, keys, counts []uint32) {
	if set == pureGo || len(keys) == 0 {
		countGo(keys, counts)
		return
	}
	countAhead(&keys[0], len(keys), &counts[0])
}

func markWith(set instructionSet, keys []uint32, words []uint64) (fresh int) {
	const lookAhead = 48 // the keys that the assembly reads past those that it marks
	done := vectorPart(set, max(0, len(keys)-lookAhead))
	if done == 0 || !cpu.X86.HasBMI2 {
		return markGo(keys, words)
	}
	return markAhead(&keys[0], done, &words[0]) + markGo(keys[done:], words)
}

func rankWith(set instructionSet, keys []uint32, words []RankedWord) {
	if set == pureGo || !cpu.X86.HasBMI2 || !cpu.X86.HasPOPCNT || len(keys) == 0 {
		rankGo(keys, words)
		return
	}
	rankAhead(&keys[0], len(keys), &words[0].Bits)
}

func pairsWith(set instructionSet, text []byte, delimiter byte, ends []int64) (size, ids int) {
	const windowBytes, windowIDs = 64 + 16, 6 // an id at a window's end is loaded in 16 bytes
	if set == pureGo || !cpu.X86.HasBMI1 || len(text) < windowBytes || len(ends) < windowIDs {
		return 0, 0
	}
	lastWindow, lastRoom := len(text)-windowBytes, len(ends)-windowIDs
	size, ids = shortPairsAVX2(&text[0], &text[lastWindow], uint64(delimiter), &ends[0], &ends[lastRoom])
	if size > lastWindow || ids > lastRoom {
		return size, ids
	}
	longSize, longIDs := longPairsAVX2(&text[size], &text[lastWindow], uint64(delimiter), &ends[ids], &ends[lastRoom])
	return size + longSize, ids + longIDs
}
