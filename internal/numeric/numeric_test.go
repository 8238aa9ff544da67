package numeric

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestUnitIsHalfTheGapAboveOne(t *testing.T) {
	if want := (math.Nextafter(1, 2) - 1) / 2; Unit != want {
		t.Errorf("Unit is %g, want %g", Unit, want)
	}
}

func TestSumKeepsWhatRoundingDrops(t *testing.T) {
	var s Sum
	for _, x := range []float64{1, 1e100, 1, -1e100} {
		s.Add(x)
	}
	if s.Value() != 2 {
		t.Errorf("got %g, want 2", s.Value())
	}
}

func TestSumStaysWithinItsBound(t *testing.T) {
	const n = 10_000
	random := rand.New(rand.NewPCG(1, 2))
	for spread := 1; spread < 200; spread += 10 {
		var s Sum
		exact := new(big.Float).SetPrec(400)
		for range n {
			x := math.Ldexp(random.Float64(), -random.IntN(spread))
			s.Add(x)
			exact.Add(exact, big.NewFloat(x))
		}
		off, _ := exact.Sub(exact, big.NewFloat(s.Value())).Float64()
		if relative := math.Abs(off) / s.Value(); relative > Unit+n*Unit*n*Unit {
			t.Errorf("terms spread over %d binary places: relative error %g", spread, relative)
		}
	}
}
