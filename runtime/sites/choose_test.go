package sites_test

import (
	"errors"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/rondo/rondo/internal/layout"
	"github.com/rondo/rondo/internal/seam"
	"github.com/rondo/rondo/runtime/sites"
)

var choose = seam.Of(sites.File{}).Choose

const eu, us = 0, 1

// twoSites has 1 GB in each, which does not compress, and a map whose output is some times its input.
func twoSites(rate, output, growth float64) layout.Survey {
	held := layout.Holding{Bytes: 1e9, Tasks: 16, Sample: &layout.Sample{
		Packed: 1, Input: 1e6, OutputPacked: int64(output * 1e6), Growth: growth, MapSeconds: 0.1, MergeSeconds: 0.01,
	}}
	return layout.Survey{
		Layout: layout.Layout{Sites: []layout.Site{{Name: "eu"}, {Name: "us"}}, Output: us, Rates: [][]float64{{0, rate}, {rate, 0}}, Plan: layout.Auto},
		Direct: true, Reduces: true, Merges: true, Folds: true, Home: us, Slots: []int{2, 2}, Holdings: []layout.Holding{held, held},
	}
}

func with(s layout.Survey, change func(*layout.Survey)) layout.Survey {
	change(&s)
	return s
}

func TestAutoFollowsTheBytes(t *testing.T) {
	sums := func(tallyBytes int) layout.Survey {
		return with(twoSites(4e5, 0, 0), func(s *layout.Survey) {
			s.Kind, s.Direct, s.Merges, s.Reduces, s.TallyBytes, s.UsualTallyBytes = layout.Sums, false, false, false, tallyBytes, tallyBytes
		})
	}
	for name, c := range map[string]struct {
		survey layout.Survey
		plan   string
		site   int
	}{
		"little output":               {twoSites(4e5, 0.1, 0.5), layout.Distributed, us},
		"more output than input":      {twoSites(4e5, 1.8, 1), layout.Local, us},
		"a fast link":                 {twoSites(1e10, 0.1, 1), layout.Global, us},
		"results that do not merge":   {with(twoSites(4e5, 0.1, 1), func(s *layout.Survey) { s.Merges = false }), layout.Global, us},
		"small sums":                  {sums(1e3), layout.Global, us},
		"sums larger than the points": {sums(1e7), layout.Local, us},
		"a graph that lies mostly far": {with(twoSites(4e5, 0, 0), func(s *layout.Survey) {
			s.Kind, s.Merges, s.Reduces, s.Holdings[us].Bytes = layout.Build, false, false, 1e6
		}), layout.Local, eu},
	} {
		if choice, err := choose(c.survey, true); err != nil || choice.Plan != c.plan || choice.Site != c.site {
			t.Errorf("%s: got %+v (%v), want %s in site %d", name, choice, err, c.plan, c.site)
		}
	}
}

// With no key twice, half of each site's output is shuffled, and half of the result then lies in the wrong site.
func TestThePredictedBytesAreThoseCountedByHand(t *testing.T) {
	choice, err := choose(twoSites(4e5, 1.8, 1), true)
	if err != nil {
		t.Fatal(err)
	}
	for plan, want := range map[string]float64{layout.Local: 1e9, layout.Distributed: 1.8e9, layout.Global: 0.9e9 + 0.9e9 + 1.8e9} {
		if got := choice.Predictions[plan]; math.Abs(float64(got.Bytes)-want) > 10 || got.Seconds < want/2/4e5 {
			t.Errorf("%s: got %+v, want %g bytes", plan, got, want)
		}
	}
}

func TestAGivenPlanNeedsNoSample(t *testing.T) {
	for _, plan := range []string{layout.Local, layout.Global, layout.Distributed, layout.Auto} {
		s := with(twoSites(0, 1, 1), func(s *layout.Survey) { s.Plan = plan })
		if choice, err := choose(s, false); err != nil || (choice == nil) != (plan == layout.Auto) || choice != nil && choice.Plan != plan {
			t.Errorf("%s: got %+v (%v)", plan, choice, err)
		}
		s.Merges = false
		if _, err := choose(s, true); errors.Is(err, layout.ErrNoMerge) != (plan == layout.Distributed) {
			t.Errorf("%s, for a job that does not merge: %v", plan, err)
		}
	}
}

func TestAChoiceCanAlwaysBeCarriedOut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 4).Draw(t, "sites")
		site := rapid.IntRange(0, n-1)
		s := layout.Survey{Kind: layout.Kind(rapid.IntRange(0, 3).Draw(t, "kind")), Direct: rapid.Bool().Draw(t, "direct"), Home: site.Draw(t, "home")}
		s.Output, s.Plan = site.Draw(t, "output"), rapid.SampledFrom([]string{layout.Local, layout.Global, layout.Auto}).Draw(t, "plan")
		s.Reduces, s.Merges = rapid.Bool().Draw(t, "reduces"), s.Kind == layout.KeyValue && rapid.Bool().Draw(t, "merges")
		for range n {
			tasks := rapid.IntRange(0, 3).Draw(t, "tasks")
			s.Sites, s.Slots = append(s.Sites, layout.Site{}), append(s.Slots, rapid.IntRange(0, 2).Draw(t, "slots"))
			s.Holdings = append(s.Holdings, layout.Holding{Tasks: tasks, Bytes: int64(tasks) * rapid.Int64Range(0, 1e9).Draw(t, "bytes")})
			s.Rates = append(s.Rates, rapid.SliceOfN(rapid.SampledFrom([]float64{0, 1e5, 1e9}), n, n).Draw(t, "rates"))
		}
		s.Slots[site.Draw(t, "computes")]++
		choice, err := choose(s, true)
		if err != nil || s.Slots[choice.Site] == 0 || choice.Plan == layout.Auto || choice.Plan == layout.Distributed && !s.Merges {
			t.Fatalf("got %+v (%v)", choice, err)
		}
		for plan, p := range choice.Predictions {
			if !(p.Seconds > 0) || math.IsInf(p.Seconds, 0) || p.Bytes < 0 {
				t.Fatalf("%s: %+v", plan, p)
			}
		}
	})
}
