package kernel

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestKernelsMatchAPlainLoopBitForBit(t *testing.T) {
	t.Log("instruction sets up to", Name())
	t.Run("16", rapid.MakeCheck(checkKernels[uint16]))
	t.Run("32", rapid.MakeCheck(checkKernels[uint32]))
}

func checkKernels[I Index](t *rapid.T) {
	op := Op(rapid.IntRange(int(Sum), int(Max)).Draw(t, "op"))
	lists, length := Lanes*rapid.IntRange(0, 3).Draw(t, "groups"), rapid.IntRange(1, 9).Draw(t, "length")
	number := rapid.OneOf(rapid.Float64Range(-9, 9), rapid.SampledFrom([]float64{0, math.Copysign(0, -1), math.Inf(1), math.NaN(), 5e-324}))
	// The values lie at the top of the 16-bit range, to catch sign extension.
	const first = 1<<16 - 20
	values := append(make([]float64, first), rapid.SliceOfN(number, 20, 20).Draw(t, "values")...)
	index := rapid.SliceOfN(rapid.Map(rapid.IntRange(first, len(values)-1), func(i int) I { return I(i) }), lists*length, lists*length).Draw(t, "index")
	var weights []float64
	if rapid.Bool().Draw(t, "weighted") {
		weights = rapid.SliceOfN(rapid.Float64Range(0, 9), len(index), len(index)).Draw(t, "weights")
	}

	want := []float64{fence}
	for list := range lists {
		var sources []I
		var listWeights []float64
		for row := range length {
			entry := (list/Lanes*length+row)*Lanes + list%Lanes
			if sources = append(sources, index[entry]); weights != nil {
				listWeights = append(listWeights, weights[entry])
			}
		}
		result := plainFold(op, sources, listWeights, values)
		if one := GatherOne(op, sources, listWeights, values); !sameBits(one, result) {
			t.Fatalf("GatherOne gave %v, want %v", one, result)
		}
		want = append(want, result)
	}
	want = append(want, fence)

	for set := pureGo; set <= best(); set++ {
		got := slices.Repeat([]float64{fence}, len(want))
		gatherWith(set, op, got[1:1+lists], index, weights, length, values)
		if !slices.EqualFunc(got, want, sameBits) {
			t.Fatalf("instruction set %d gave %v, want %v", set, got, want)
		}
	}
}

func plainFold[I Index](op Op, sources []I, weights, values []float64) float64 {
	sum, least, most := 0.0, math.Inf(1), math.Inf(-1)
	for i, source := range sources {
		times, plus := values[source], values[source]
		if weights != nil {
			times, plus = float64(times*weights[i]), plus+weights[i]
		}
		sum += times
		if plus < least {
			least = plus
		}
		if values[source] > most {
			most = values[source]
		}
	}
	return [...]float64{Sum: sum, Min: least, Max: most}[op]
}

func sameBits(a, b float64) bool {
	return math.Float64bits(a) == math.Float64bits(b) || math.IsNaN(a) && math.IsNaN(b)
}
