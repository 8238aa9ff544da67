package pagerank

import "math"

// An interval holds a true value. Its own rounding is far below any error bound that goes into it.
type interval struct{ low, high float64 }

func exactly(x float64) interval       { return interval{x, x} }
func around(x, bound float64) interval { return interval{x - bound, x + bound} }

func (a interval) width() float64  { return a.high - a.low }
func (a interval) middle() float64 { return (a.low + a.high) / 2 }

func (a interval) plus(b interval) interval  { return interval{a.low + b.low, a.high + b.high} }
func (a interval) minus(b interval) interval { return interval{a.low - b.high, a.high - b.low} }
func (a interval) join(b interval) interval  { return interval{min(a.low, b.low), max(a.high, b.high)} }

// scaled takes a factor that is not negative.
func (a interval) scaled(by float64) interval {
	return interval{float64(a.low * by), float64(a.high * by)}
}

func (a interval) times(b interval) interval {
	p, q, r, s := float64(a.low*b.low), float64(a.low*b.high), float64(a.high*b.low), float64(a.high*b.high)
	return interval{min(p, q, r, s), max(p, q, r, s)}
}

// over takes a divisor whose true value is above 0.
func (a interval) over(b interval) interval {
	if b.low <= 0 {
		return interval{math.Inf(-1), math.Inf(1)}
	}
	return a.times(interval{1 / b.high, 1 / b.low})
}
