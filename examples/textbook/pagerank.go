package main

import (
	"iter"
	"math"

	"github.com/rondo/rondo/iterate"
)

const damping = 0.85

// totals are each partition's tally, and their sum is the global value. As in
// the textbook, ranks add up to the number of pages, which is not known at first.
type totals struct{ pages, dangling, change float64 }

type step = iterate.Step[string, float64, totals, totals]

// pageRank has a page for its key, the page's links as static data, its rank as
// the value, and credits as messages.
func pageRank(tolerance float64) iterate.Loop[string, string, float64, float64, totals, totals] {
	return iterate.Loop[string, string, float64, float64, totals, totals]{
		Name: "textbook",
		Map: func(_ string, rank float64, targets iter.Seq[string], s *step) error {
			if s.Round == 0 {
				rank = 1
			}
			links := 0.0
			for range targets {
				links++
			}
			for target := range targets {
				s.Emit(target, rank/links)
			}
			if s.Tally.pages++; links == 0 {
				s.Tally.dangling += rank
			}
			return nil
		},
		Combine: func(a, b float64) float64 { return a + b },
		Reduce: func(_ string, old float64, credits iter.Seq[float64], s *step) (float64, error) {
			sum := s.Global.dangling / s.Global.pages
			for credit := range credits {
				sum += credit
			}
			rank := 1 - damping + damping*sum
			s.Tally.change += math.Abs(rank - old)
			return rank, nil
		},
		Drive: func(round int, all *totals, tallies []totals) (stop bool) {
			*all = totals{}
			for _, t := range tallies {
				*all = totals{all.pages + t.pages, all.dangling + t.dangling, all.change + t.change}
			}
			// Each later round would change the ranks by damping times as much, at most.
			return round > 1 && all.change*damping/(1-damping) <= tolerance*all.pages
		},
	}
}
