package report

import (
	"fmt"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
)

// A plane shows points in two dimensions.
type plane struct {
	origin     []float64
	directions [2][]float64
	labels     [2]string
	caption    string
}

func (p plane) project(point []float64) (at [2]float64) {
	for i, direction := range p.directions {
		for column, x := range point {
			at[i] += (x - p.origin[column]) * direction[column]
		}
	}
	return at
}

// newPlane takes the columns if there are no more than two, and otherwise the first two principal components.
func newPlane(sample [][]float64, names []string) plane {
	columns := len(sample[0])
	p := plane{origin: make([]float64, columns), directions: [2][]float64{make([]float64, columns), make([]float64, columns)}}
	if columns <= 2 {
		for i := range columns {
			if p.directions[i][i], p.labels[i] = 1, fmt.Sprint("column ", i+1); names != nil {
				p.labels[i] = clip(names[i])
			}
		}
		return p
	}
	for _, point := range sample {
		floats.AddScaled(p.origin, 1/float64(len(sample)), point)
	}
	centred, all, shown := make([][]float64, len(sample)), 0.0, 0.0
	for i, point := range sample {
		centred[i] = floats.SubTo(make([]float64, columns), point, p.origin)
		all += floats.Dot(centred[i], centred[i])
	}
	for i := range p.directions {
		p.directions[i], p.labels[i] = widestDirection(centred), fmt.Sprint("component ", i+1)
		for _, point := range centred {
			length := floats.Dot(point, p.directions[i])
			floats.AddScaled(point, -length, p.directions[i])
			shown += length * length
		}
	}
	if all > 0 {
		p.caption = fmt.Sprintf("These two principal components show %s of the variance, so clusters that overlap here may lie apart.", percent(shown/all))
	}
	return p
}

// widestDirection is the power method. It need not converge to give a good view.
func widestDirection(points [][]float64) []float64 {
	const rounds = 40
	direction, random := make([]float64, len(points[0])), rand.New(rand.NewPCG(1, 1))
	for i := range direction {
		direction[i] = random.Float64() - 0.5
	}
	for range rounds {
		next := make([]float64, len(direction))
		for _, point := range points {
			floats.AddScaled(next, floats.Dot(point, direction), point)
		}
		length := floats.Norm(next, 2)
		if direction = next; length < 1e-300 {
			return make([]float64, len(direction))
		}
		floats.Scale(1/length, direction)
	}
	return direction
}
