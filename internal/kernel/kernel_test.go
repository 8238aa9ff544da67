package kernel

import (
	"math"
	"slices"
	"testing"
	"unsafe"

	"pgregory.net/rapid"
)

func TestKernelsMatchAPlainLoopBitForBit(t *testing.T) {
	t.Log("instruction sets up to", best())
	room := make([]float64, 1<<18)
	t.Run("16", rapid.MakeCheck(func(t *rapid.T) { checkKernels[uint16](t, room) }))
	t.Run("32", rapid.MakeCheck(func(t *rapid.T) { checkKernels[uint32](t, room) }))
}

func checkKernels[I Index](t *rapid.T, room []float64) {
	op := Op(rapid.IntRange(int(Sum), int(Max)).Draw(t, "op"))
	number := rapid.OneOf(rapid.Float64Range(-9, 9), rapid.SampledFrom([]float64{0, math.Copysign(0, -1), math.Inf(1), math.NaN(), 5e-324}))
	// The values are the last that an index reaches, to catch one that is cut short or
	// has its sign extended. Only a long vector has them fetched ahead.
	const used = 20
	values := room[:rapid.SampledFrom([]int{1 << 16, len(room)}).Draw(t, "all values")]
	first := int(I(len(values)-1)) + 1 - used
	copy(values[first:], rapid.SliceOfN(number, used, used).Draw(t, "values"))
	weighted := rapid.Bool().Draw(t, "weighted")
	before := slices.Concat([]float64{fence}, rapid.SliceOfN(number, 12, 12).Draw(t, "results"), []float64{fence})
	want := slices.Clone(before)

	p := Pieces[I]{Shortest: rapid.IntRange(1, 5).Draw(t, "shortest"), Counts: rapid.SliceOfN(rapid.Uint32Range(0, 3*Lanes), 1, 4).Draw(t, "counts")}
	if rapid.Bool().Draw(t, "streams") {
		p.Next = Streams{unsafe.Pointer(&want[0]), unsafe.Pointer(&values[0])}
	}
	for n, count := range slices.Backward(p.Counts) {
		for left := int(count); left > 0; {
			lists := map[bool]int{true: Lanes, false: 1}[left >= Lanes]
			entries := lists * (p.Shortest + n)
			index := rapid.SliceOfN(rapid.Map(rapid.IntRange(first, first+used-1), func(i int) I { return I(i) }), entries, entries).Draw(t, "index")
			var weights []float64
			if weighted {
				weights = rapid.SliceOfN(rapid.Float64Range(0, 9), entries, entries).Draw(t, "weights")
			}
			for lane := range lists {
				target := rapid.Uint16Range(1, 12).Draw(t, "target")
				fold := plainFold(op, everyNth(index, lane, lists), everyNth(weights, lane, lists), values)
				want[target] = [...]float64{Sum: want[target] + fold, Min: replacedIf(fold < want[target], want[target], fold), Max: replacedIf(fold > want[target], want[target], fold)}[op]
				p.Targets = append(p.Targets, target)
			}
			p.Index, p.Weights, left = append(p.Index, index...), append(p.Weights, weights...), left-lists
		}
	}

	for set := pureGo; set <= best(); set++ {
		got := slices.Clone(before)
		if gatherWith(set, op, got, p, values); !slices.EqualFunc(got, want, sameBits) {
			t.Fatalf("instruction set %d gave %v, want %v", set, got, want)
		}
	}
}

func replacedIf(better bool, old, fresh float64) float64 {
	if better {
		return fresh
	}
	return old
}

func everyNth[T any](all []T, from, n int) (some []T) {
	for i := from; i < len(all); i += n {
		some = append(some, all[i])
	}
	return some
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
