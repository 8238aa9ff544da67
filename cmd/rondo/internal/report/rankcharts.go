package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
)

func (r Ranking) convergence() *chart {
	c := byRound("Convergence", r.Ranks.Convergence(), func(low, high float64) axis { return logAxis(low, high, short) })
	c.YLabel = "error bound"
	c.Caption = fmt.Sprintf("After %s, the errors of all ranks add up to less than %s.", counted(r.Ranks.Rounds(), "round"), r.Bound)
	return c
}

// rankAxis leaves out ranks so small that they would squeeze the others together. They go to its end.
func (r Ranking) rankAxis() axis {
	const widest = 1e10
	low, high := 1.0, 0.0
	for node := range r.Ranks.Len() {
		low, high = min(low, r.Ranks.At(node)), max(high, r.Ranks.At(node))
	}
	return logAxis(max(low, high/widest), high, func(share float64) string {
		if share < 0.99e-6 {
			return short(share*100) + "%"
		}
		return strconv.FormatFloat(share*100, 'f', max(0, int(math.Round(-math.Log10(share*100)))), 64) + "%"
	})
}

func binOf(share float64, bins int) int { return min(int(share*float64(bins)), bins-1) }

func (r Ranking) spread(thing string) *chart {
	const bins = 30
	ranks, counts := r.rankAxis(), make([]float64, bins)
	for node := range r.Ranks.Len() {
		counts[binOf(ranks.share(r.Ranks.At(node)), bins)]++
	}
	y := logAxis(1, slices.Max(counts), short)
	y.low -= (y.high - y.low) / 12 // so that a count of 1 shows
	c := newChart("The spread of ranks", ranks, y, chartHeight)
	for bin, n := range counts {
		if left, top := c.X.at(float64(bin)/bins), c.Y.place(n); n > 0 {
			c.Bars = append(c.Bars, bar{left, top, tenths((c.X.To-c.X.From)/bins - 1), tenths(c.Y.From - top)})
		}
	}
	leaders, held := max(1, r.Ranks.Len()/100), 0.0
	for _, rank := range r.Ranks.TopNodes(leaders) {
		held += rank
	}
	c.XLabel, c.YLabel = "rank", thing+"s"
	c.Caption = fmt.Sprintf("%s of all rank lies with the top %s of %s.", percent(held), counted(leaders, thing), count(r.Ranks.Len()))
	return c
}

// byInDegree counts nodes in cells, so that its size does not depend on theirs.
func (r Ranking) byInDegree(inDegrees []int32, thing string) *chart {
	const columns, rows, none = 64, 40, 0.5
	x := logAxis(1, float64(max(1, slices.Max(inDegrees))), short)
	x.low, x.Ticks = math.Log10(none)-0.1, append(x.Ticks, tick{Label: "0", value: none})
	c := newChart("Rank against links in", x, r.rankAxis(), chartHeight)
	counts := make([]float64, columns*rows)
	for node, degree := range inDegrees {
		counts[binOf(c.X.share(max(none, float64(degree))), columns)*rows+binOf(c.Y.share(r.Ranks.At(node)), rows)]++
	}
	most := math.Log1p(slices.Max(counts))
	for cell, n := range counts {
		if n > 0 {
			opacity := math.Round(35+65*math.Log1p(n)/most) / 100
			c.Dots = append(c.Dots, dot{c.X.at((float64(cell/rows) + 0.5) / columns), c.Y.at((float64(cell%rows) + 0.5) / rows), 2.4, opacity, -1})
		}
	}
	c.XLabel, c.YLabel = "other "+thing+"s that link to it", "rank"
	c.Caption = fmt.Sprintf("Stronger dots stand for more %ss. Those above the trend have few links, but good ones.", thing)
	return c
}
