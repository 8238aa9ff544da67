//go:build !amd64 || noasm

package kernel

func best() instructionSet { return pureGo }

func gatherWith[I Index](_ instructionSet, op Op, out []float64, index []I, weights []float64, length int, values []float64) {
	gatherGo(op, out, index, weights, length, values)
}
