//go:build linux

package main

import (
	"fmt"
	"image/color"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg"
)

const mostAutoLag = 1.15

func (r *sitesResults) tables() []*table {
	times := newTable("Seconds, and MB over the link", "`local`", "`global`", "`distributed`", "`auto`", "It chose")
	goals := newTargets()
	for _, c := range r.Cases {
		cells, best := []any{c.Name}, wallTime(c.Plans[0].Runs).median
		auto := c.Plans[len(c.Plans)-1]
		for _, plan := range c.Plans {
			if plan != auto {
				best = min(best, wallTime(plan.Runs).median)
			} else if c.unmerged {
				cells = append(cells, "")
			}
			cells = append(cells, fmt.Sprintf("%v; %.1f", wallTime(plan.Runs), spreadOf(plan.Runs, jobRun.crossed).median/1e6))
		}
		var chosen []string
		for _, run := range auto.Runs {
			chosen = append(chosen, run.Plan)
		}
		slices.Sort(chosen)
		times.row(append(cells, strings.Join(slices.Compact(chosen), ", "))...)
		goals.atMost(c.Name, "`auto` over the best fixed plan", wallTime(auto.Runs).median/best, mostAutoLag)
	}
	return []*table{times, goals.table}
}

func (r jobRun) crossed() (bytes float64) {
	for _, link := range r.Links {
		bytes += float64(link.Bytes)
	}
	return bytes
}

// drawPhases has a bar for each plan's median run. The rest is the job's start and its output.
func (r *sitesResults) drawPhases(path string) error {
	phases := []string{"sample", "push", "map", "reduce", "merge", "load", "rounds", "the rest"}
	var labels []string
	seconds := make([]plotter.Values, len(phases))
	for _, c := range slices.Backward(r.Cases) {
		bars := []jobRun{{}} // a gap
		labels = append(labels, "")
		for _, plan := range slices.Backward(c.Plans) {
			runs := slices.SortedFunc(slices.Values(plan.Runs), func(a, b jobRun) int { return int(1e6 * (a.Seconds - b.Seconds)) })
			bars, labels = append(bars, runs[len(runs)/2]), append(labels, plan.Name)
		}
		labels[len(labels)-1] = "  " + c.Name + ":  " + labels[len(labels)-1]
		for _, run := range bars {
			rest := run.Seconds
			for i, phase := range phases[:len(phases)-1] {
				seconds[i], rest = append(seconds[i], run.Phases[phase]), rest-run.Phases[phase]
			}
			seconds[len(phases)-1] = append(seconds[len(phases)-1], max(0, rest))
		}
	}

	p := plot.New()
	p.X.Label.Text = "seconds"
	p.NominalY(labels...)
	colours := slices.Concat(plotutil.DarkColors[:6], []color.Color{color.Gray{Y: 40}, color.Gray{Y: 200}})
	var below *plotter.BarChart
	for i, phase := range phases {
		bars, err := plotter.NewBarChart(seconds[i], 8)
		if err != nil {
			return err
		}
		if bars.Horizontal, bars.LineStyle.Width, bars.Color = true, 0, colours[i]; below != nil {
			bars.StackOn(below)
		}
		below = bars
		p.Add(bars)
		p.Legend.Add(phase, bars)
	}
	p.X.Max *= 1.2 // room for the legend
	return p.Save(640, vg.Length(40+11*len(labels)), path)
}
