package kernel

import "math"

// In each of these, the assembly takes the whole rows of Lanes elements, if
// there is any assembly, and the Go loop takes the rest.

// laneSums adds element i in lane i%Lanes, as the vectors do.
type laneSums [Lanes]float64

func (s *laneSums) total() float64 {
	return ((s[0] + s[1]) + (s[2] + s[3])) + ((s[4] + s[5]) + (s[6] + s[7]))
}

// Divide sets out to values over divisors. Where a divisor is 0 it puts 0, and
// it returns the sum of the values there. Out may be values.
func Divide(out, values, divisors []float64) (undivided float64) {
	return divideWith(best(), out[:len(values)], values, divisors[:len(values)])
}

func divideWith(set instructionSet, out, values, divisors []float64) float64 {
	var undivided laneSums
	for i := divideRows(set, out, values, divisors, &undivided); i < len(values); i++ {
		if divisors[i] == 0 {
			undivided[uint(i)%Lanes] += values[i]
			out[i] = 0
		} else {
			out[i] = values[i] / divisors[i]
		}
	}
	return undivided.total()
}

// ScaleAdd multiplies each value by factor, and then adds term.
func ScaleAdd(values []float64, factor, term float64) { scaleAddWith(best(), values, factor, term) }

func scaleAddWith(set instructionSet, values []float64, factor, term float64) {
	rest := values[scaleAddRows(set, values, factor, term):]
	for i, value := range rest {
		rest[i] = float64(value*factor) + term // the conversion forbids a fused multiply-add
	}
}

// Replace copies next to values, which may be the same. It returns their new sum, and the L1 distance that they moved.
func Replace(values, next []float64) (sum, change float64) {
	return replaceWith(best(), values, next[:len(values)])
}

func replaceWith(set instructionSet, values, next []float64) (sum, change float64) {
	var sums, changes laneSums
	for i := replaceRows(set, values, next, &sums, &changes); i < len(values); i++ {
		sums[uint(i)%Lanes] += next[i]
		changes[uint(i)%Lanes] += math.Abs(next[i] - values[i])
		values[i] = next[i]
	}
	return sums.total(), changes.total()
}
