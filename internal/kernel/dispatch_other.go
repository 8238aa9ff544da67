//go:build !amd64 || noasm || race

package kernel

func best() instructionSet { return pureGo }

func gatherWith[I Index](_ instructionSet, op Op, results []float64, p Pieces[I], values []float64) {
	gatherGo(op, results, p, values)
}

func prefetchWith(instructionSet, []float64) {}

func divideRows(instructionSet, []float64, []float64, []float64, *laneSums) int { return 0 }

func scaleAddRows(instructionSet, []float64, float64, float64) int { return 0 }

func replaceRows(instructionSet, []float64, []float64, *laneSums, *laneSums) int { return 0 }

func translateWith(_ instructionSet, keys, table []uint32) { translateGo(keys, table) }

func findWith(_ instructionSet, refs, hashes []uint64, slots []Slot) { findGo(refs, hashes, slots) }

func gatherRowsWith[I Index](_ instructionSet, op Op, results []Row, targets []uint16, g Groups[I], rows Rows) {
	gatherRowsGo(op, results, targets, g, rows)
}

func toColumnsPart(instructionSet, Columns, []Row) int { return 0 }

func toRowsPart(instructionSet, Rows, []uint16, Columns, *Mask) int { return 0 }

func maxBytesWith(_ instructionSet, row, rows []uint64, index []uint32) bool {
	return maxBytesGo(row, rows, index)
}

func countWith(_ instructionSet, keys, counts []uint32) { countGo(keys, counts) }

func markWith(_ instructionSet, keys []uint32, words []uint64) int { return markGo(keys, words) }

func rankWith(_ instructionSet, keys []uint32, words []RankedWord) { rankGo(keys, words) }

func pairsWith(instructionSet, []byte, byte, []int64) (size, ids int) { return 0, 0 }
