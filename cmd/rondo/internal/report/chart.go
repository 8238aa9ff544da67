package report

import (
	"fmt"
	"iter"
	"math"
	"strings"
)

// A chart is drawn by the template of that name, in a box of chartWidth by its Height.
type chart struct {
	Title, Caption string
	XLabel, YLabel string
	Height         float64
	X, Y           axis

	Line  string
	Bars  []bar
	Dots  []dot
	Marks []mark
}

const chartWidth, chartHeight, leftMargin, rightMargin, topMargin, bottomMargin = 400, 250, 54, 18, 22, 40

type bar struct{ X, Y, Width, Height float64 }

// A dot has a Hue of -1 for the page's own colour.
type dot struct {
	X, Y, Radius, Opacity float64
	Hue                   int
}

type mark struct {
	X, Y  float64
	Label string
}

// An axis takes values from low to high to the places From to To. On a logarithmic one, low and high are exponents.
type axis struct {
	low, high   float64
	logarithmic bool
	From, To    float64
	Ticks       []tick
}

type tick struct {
	At    float64
	Label string
	value float64
}

func newChart(title string, x, y axis, height float64) *chart {
	x.From, x.To, y.From, y.To = leftMargin, chartWidth-rightMargin, height-bottomMargin, topMargin
	for _, a := range []axis{x, y} {
		for i, t := range a.Ticks {
			a.Ticks[i].At = a.place(t.value)
		}
	}
	return &chart{Title: title, X: x, Y: y, Height: height}
}

// share says how far along the axis a value lies. One outside it goes to the end.
func (a axis) share(value float64) float64 {
	if a.logarithmic {
		value = math.Log10(value)
	}
	return min(max((value-a.low)/(a.high-a.low), 0), 1)
}

func (a axis) at(share float64) float64    { return tenths(a.From + share*(a.To-a.From)) }
func (a axis) place(value float64) float64 { return a.at(a.share(value)) }

func tenths(x float64) float64 { return math.Round(x*10) / 10 }

const mostTicks = 5

// linearAxis has round ticks that are at least a step apart.
func linearAxis(low, high, leastStep float64) axis {
	if !(high-low > 1e-4*math.Abs(high)) { // its labels would all be alike
		room := max(1e-4*math.Abs(high), leastStep)
		if room == 0 {
			room = 1
		}
		low, high = low-room, high+room
	}
	rough := max((high-low)/mostTicks, leastStep)
	power := math.Pow(10, math.Floor(math.Log10(rough)))
	step := 10 * power
	for _, factor := range []float64{5, 2, 1} {
		if factor*power >= rough {
			step = factor * power
		}
	}
	a := axis{low: low, high: high}
	for i := math.Ceil(low / step); i*step <= high && len(a.Ticks) <= mostTicks; i++ {
		a.Ticks = append(a.Ticks, tick{Label: short(i*step + 0), value: i * step})
	}
	return a
}

// logAxis runs from one power of ten to another.
func logAxis(low, high float64, label func(float64) string) axis {
	a := axis{logarithmic: true, low: math.Floor(math.Log10(low))}
	a.high = max(math.Ceil(math.Log10(high)), a.low+1)
	for power := a.high; power >= a.low; power -= math.Ceil((a.high - a.low) / mostTicks) {
		a.Ticks = append(a.Ticks, tick{Label: label(math.Pow(10, power)), value: math.Pow(10, power)})
	}
	return a
}

// byRound draws a line. The other axis is made from the least figure and the largest.
func byRound(title string, figures iter.Seq2[int, float64], axisOf func(low, high float64) axis) *chart {
	low, high, last := math.Inf(1), 0.0, 0
	for round, figure := range figures {
		low, high, last = min(low, figure), max(high, figure), round
	}
	c := newChart(title, linearAxis(0, float64(max(last, 1)), 1), axisOf(low, high), chartHeight)
	var line strings.Builder
	for round, figure := range figures {
		x, y := c.X.place(float64(round)), c.Y.place(figure)
		if fmt.Fprintf(&line, "%v,%v ", x, y); last <= 30 || round == last {
			c.Dots = append(c.Dots, dot{x, y, 2.5, 1, -1})
		}
	}
	c.Line, c.XLabel = line.String(), "round"
	return c
}
