package kernel

// GatherOne folds values along one list that is not interleaved.
func GatherOne[I Index](op Op, index []I, weights, values []float64) float64 {
	if op == Sum && weights == nil {
		sum := 0.0
		for _, source := range index {
			sum += values[source]
		}
		return sum
	}
	return foldStrided(op, index, weights, 0, len(index), 1, values)
}

func foldStrided[I Index](op Op, index []I, weights []float64, from, to, stride int, values []float64) float64 {
	result := op.Identity()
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

func gatherGo[I Index](op Op, out []float64, index []I, weights []float64, length int, values []float64) {
	for group := 0; group < len(out); group += Lanes {
		from, to := group*length, (group+Lanes)*length
		results := (*[Lanes]float64)(out[group:])
		switch {
		case op == Sum && weights == nil:
			sumGroup(results, index[from:to], values)
		case op == Sum:
			sumWeightedGroup(results, index[from:to], weights[from:to], values)
		default:
			for lane := range results {
				results[lane] = foldStrided(op, index, weights, from+lane, to, Lanes, values)
			}
		}
	}
}

// The sums are spelt out so that all eight stay in registers.

func sumGroup[I Index](out *[Lanes]float64, index []I, values []float64) {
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
	out[0], out[1], out[2], out[3], out[4], out[5], out[6], out[7] = a, b, c, d, e, f, g, h
}

func sumWeightedGroup[I Index](out *[Lanes]float64, index []I, weights, values []float64) {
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
	out[0], out[1], out[2], out[3], out[4], out[5], out[6], out[7] = a, b, c, d, e, f, g, h
}
