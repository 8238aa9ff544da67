package points

import (
	"context"
	"slices"

	"github.com/rondo/rondo/datasets/internal/columns"
)

// fewRows may count upwards by chance.
const fewRows = 5

// warnOfRowNumbers is about dimensions that, by their names or their values, only number the rows.
func (l *loader) warnOfRowNumbers(ctx context.Context) error {
	t, all := l.choice.table, l.choice.columns
	if l.alike || l.later || len(l.options.Columns) > 0 || len(all) < 2 {
		return nil
	}
	counters, err := l.counters(ctx)
	if err != nil {
		return err
	}
	counts := make([]bool, len(all))
	for _, c := range counters {
		counts[c.dimension] = true
	}
	var suspects, others []int
	for dimension, at := range all {
		if name := t.columns[at].name; counts[dimension] || name != "" && columns.NumbersRows([]byte(name)) {
			suspects = append(suspects, at)
		} else {
			others = append(others, at)
		}
	}
	if len(others) == 0 {
		suspects, others = all[:1], all[1:]
	}
	l.name = l.choice.file
	for _, at := range suspects[:min(len(suspects), mostWarnings)] {
		l.warn(0, "%s counts as a dimension; if it only numbers the rows, give --columns %s", t.describe(at), t.spell(others))
	}
	return nil
}

// A counter is a dimension that has gone up by 1 in each row, from 0 or 1.
type counter struct {
	dimension   int
	first, last float64
}

// counters reads only until none is left. One may start again with each file.
func (l *loader) counters(ctx context.Context) (left []counter, err error) {
	if l.rows <= fewRows {
		return nil, nil
	}
	const stepValues = 1 << 12 // since the rows may be in a file
	width := l.values.width
	room := make([]float64, max(1, stepValues/width)*width)
	if err := l.values.getRows(0, room[:width]); err != nil {
		return nil, err
	}
	for dimension, x := range room[:width] {
		if x == 0 || x == 1 {
			left = append(left, counter{dimension, x, x})
		}
	}
	for row := 1; row < l.rows && len(left) > 0 && ctx.Err() == nil; {
		values := room[:min(len(room), (l.rows-row)*width)]
		if err := l.values.getRows(row, values); err != nil {
			return nil, err
		}
		for point := range slices.Chunk(values, width) {
			_, startsFile := slices.BinarySearch(l.fileStarts, row)
			left = stillCounting(left, point, startsFile && row > fewRows)
			row++
		}
	}
	return left, ctx.Err()
}

func stillCounting(counters []counter, point []float64, mayStartAgain bool) []counter {
	left := counters[:0]
	for _, c := range counters {
		if x := point[c.dimension]; x == c.last+1 || mayStartAgain && x == c.first {
			left = append(left, counter{c.dimension, c.first, x})
		}
	}
	return left
}
