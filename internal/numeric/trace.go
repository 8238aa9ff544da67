package numeric

import "iter"

// A Trace keeps a figure of each round, in fixed room: once that is full, of every
// second round, then every fourth, and so on. The zero value is empty.
type Trace struct {
	figures [128]float64
	rounds  int
	// halvings is how often the figures were thinned out.
	halvings int
}

// Add takes the next round's figure.
func (t *Trace) Add(figure float64) {
	if t.rounds>>t.halvings == len(t.figures) {
		for i := range len(t.figures) / 2 {
			t.figures[i] = t.figures[2*i]
		}
		t.halvings++
	}
	if t.rounds%(1<<t.halvings) == 0 {
		t.figures[t.rounds>>t.halvings] = figure
	}
	t.rounds++
}

// Before yields the rounds below one, counted from 1, and their figures.
func (t *Trace) Before(end int) iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		for i := 0; i<<t.halvings < min(t.rounds, end-1) && yield(i<<t.halvings+1, t.figures[i]); {
			i++
		}
	}
}
