package kernel

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

const fence = 12345.5

// fenced returns a copy of values, and a check that nothing beside it has changed.
func fenced(values []float64) (inside []float64, intact func() bool) {
	all := slices.Concat([]float64{fence}, values, []float64{fence})
	return all[1 : len(all)-1], func() bool { return all[0] == fence && all[len(all)-1] == fence }
}

func TestDenseKernelsMatchAPlainLoop(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(0, 40).Draw(t, "n")
		values := rapid.SliceOfN(rapid.Float64Range(0, 9), n, n).Draw(t, "values")
		divisors := rapid.SliceOfN(rapid.SampledFrom([]float64{0, 0.3, 1, 7}), n, n).Draw(t, "divisors")
		var quotients, scaled []float64
		var want [3]float64 // undivided, sum, change
		for i, value := range values {
			if divisors[i] == 0 {
				quotients, want[0] = append(quotients, 0), want[0]+value
			} else {
				quotients = append(quotients, value/divisors[i])
			}
			scaled = append(scaled, float64(0.85*quotients[i])+0.1)
			want[1], want[2] = want[1]+scaled[i], want[2]+math.Abs(scaled[i]-value)
		}

		var twin [3]float64
		for set := pureGo; set <= best(); set++ {
			var got [3]float64
			out, outIntact := fenced(divisors)
			state, stateIntact := fenced(values)
			got[0] = divideWith(set, out, state, divisors)
			divided := slices.Clone(out)
			if inPlace := slices.Clone(values); divideWith(set, inPlace, inPlace, divisors) != got[0] || !slices.Equal(inPlace, quotients) {
				t.Fatalf("instruction set %d gave %v in place, want %v", set, inPlace, quotients)
			}
			scaleAddWith(set, out, 0.85, 0.1)
			got[1], got[2] = replaceWith(set, state, out)
			if !slices.Equal(divided, quotients) || !slices.Equal(out, scaled) || !slices.Equal(state, scaled) || !outIntact() || !stateIntact() {
				t.Fatalf("instruction set %d gave %v and then %v, want %v and %v", set, divided, state, quotients, scaled)
			}
			if set == pureGo {
				twin = got
			}
			if got != twin || !slices.EqualFunc(got[:], want[:], func(a, b float64) bool { return math.Abs(a-b) <= 1e-13*b }) {
				t.Fatalf("instruction set %d gave the sums %v; the twin gave %v, and a plain loop %v", set, got, twin, want)
			}
		}
	})
}
