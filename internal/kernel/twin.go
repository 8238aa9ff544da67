package kernel

import "slices"

func gatherGo[I Index](op Op, results []float64, p Pieces[I], values []float64) {
	targets, from := p.Targets, 0
	for n, count := range slices.Backward(p.Counts) {
		length := p.Shortest + n
		for ; count >= Lanes; count -= Lanes {
			to, group := from+Lanes*length, (*[Lanes]uint16)(targets)
			switch {
			case op == Sum && p.Weights == nil:
				sumGroup(results, group, p.Index[from:to], values)
			case op == Sum:
				sumWeightedGroup(results, group, p.Index[from:to], p.Weights[from:to], values)
			default:
				for lane, target := range group {
					results[target] = op.Fold(results[target], foldStrided(op, p.Index, p.Weights, from+lane, to, Lanes, values))
				}
			}
			targets, from = targets[Lanes:], to
		}
		for _, target := range targets[:count] {
			results[target] = op.Fold(results[target], foldStrided(op, p.Index, p.Weights, from, from+length, 1, values))
			from += length
		}
		targets = targets[count:]
	}
}

func foldStrided[I Index](op Op, index []I, weights []float64, from, to, stride int, values []float64) float64 {
	result := op.Identity()
	if op == Sum && weights == nil {
		for i := from; i < to; i += stride {
			result += values[index[i]]
		}
		return result
	}
	for i := from; i < to; i += stride {
		value := values[index[i]]
		switch {
		case weights == nil:
		case op == Sum:
			value = float64(value * weights[i]) // the conversion forbids a fused multiply-add
		case op == Min:
			value += weights[i]
		}
		result = op.Fold(result, value)
	}
	return result
}

// The sums are spelt out so that all eight stay in registers.

func sumGroup[I Index](results []float64, targets *[Lanes]uint16, index []I, values []float64) {
	var a, b, c, d, e, f, g, h float64
	for ; len(index) >= Lanes; index = index[Lanes:] {
		a += values[index[0]]
		b += values[index[1]]
		c += values[index[2]]
		d += values[index[3]]
		e += values[index[4]]
		f += values[index[5]]
		g += values[index[6]]
		h += values[index[7]]
	}
	for lane, sum := range [...]float64{a, b, c, d, e, f, g, h} {
		results[targets[lane]] += sum
	}
}

func sumWeightedGroup[I Index](results []float64, targets *[Lanes]uint16, index []I, weights, values []float64) {
	var a, b, c, d, e, f, g, h float64
	for ; len(index) >= Lanes && len(weights) >= Lanes; index, weights = index[Lanes:], weights[Lanes:] {
		a += float64(values[index[0]] * weights[0])
		b += float64(values[index[1]] * weights[1])
		c += float64(values[index[2]] * weights[2])
		d += float64(values[index[3]] * weights[3])
		e += float64(values[index[4]] * weights[4])
		f += float64(values[index[5]] * weights[5])
		g += float64(values[index[6]] * weights[6])
		h += float64(values[index[7]] * weights[7])
	}
	for lane, sum := range [...]float64{a, b, c, d, e, f, g, h} {
		results[targets[lane]] += sum
	}
}
