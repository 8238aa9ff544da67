package kmeans

import (
	"math"

	"github.com/rondo/rondo/internal/nearest"
)

// assign is the map of one of Lloyd's rounds.
func (s *solver) assign(b *block, m model) {
	var room [blockRows]nearest.Match
	sums := clusterSums{b.Sums, s.columns}
	for _, match := range rematch(b, m, &room) {
		if old := b.Values[match.Row].label; old != match.Centre {
			b.Tally.changed++
			if row := b.Row(int(match.Row)); !b.Global.afresh {
				sums.add(old, row, -1)
				sums.add(match.Centre, row, 1)
			}
		}
		b.Values[match.Row] = pointOf(match)
	}
	if b.Global.afresh {
		for i, p := range b.Values {
			sums.add(p.label, b.Row(i), 1)
		}
	}
}

// rematch finds the nearest centre of only those points whose margin the centres'
// moves have used up. This is Hamerly's test, with his two bounds kept as their difference.
func rematch(b *block, m model, room *[blockRows]nearest.Match) []nearest.Match {
	values, losses, doubtful := b.Values, m.losses, 0
	for i := range values {
		p := &values[i]
		// The smaller factor outweighs a difference that is rounded up.
		p.measure = coarsen(p.measure.value()*(1-0x1p-50) - losses[p.label])
		// Without a branch, which would often be guessed wrong.
		room[doubtful%blockRows].Row = int32(i)
		doubtful += int(p.measure >> 31)
	}
	m.table.Find(room[:doubtful], b.Numbers, b.Scratch)
	return room[:doubtful]
}

// pointOf keeps the margin finite, so that an infinite loss leaves it negative.
func pointOf(match nearest.Match) point {
	if match.Margin > math.MaxFloat64 {
		match.Margin = math.MaxFloat64
	}
	return point{match.Centre, coarsen(match.Margin)}
}

func beginRounds(g *global, m model) {
	g.phase, g.afresh, g.current = assigning, true, outcome{}
	m.forgetMargins()
}

// forgetMargins is for centres that do not follow from the ones before.
func (m model) forgetMargins() {
	m.table.Prepare()
	for cluster := range m.losses {
		m.losses[cluster] = math.Inf(1)
	}
}

func (s *solver) afterAssigning(t *totals, m model) {
	g := t.Global
	g.changed, g.empty, g.relocated = 0, 0, 0
	for _, part := range t.Tallies {
		g.changed += part.changed
	}
	if g.current.rounds++; g.current.rounds == 1 {
		g.changed = s.points
	}
	m.sums.merge(t.Sums, g.afresh)
	for cluster := range s.k {
		if m.sums.size(cluster) == 0 {
			g.empty++
		}
	}
	switch {
	case g.empty > 0:
		g.phase = probing
	case !g.afresh && m.sums.dwarfed(g.survey.largest):
		g.phase = summing
	default:
		s.moveCentres(g, m)
	}
}

// moveCentres ends a round. A cluster that is still empty joins the largest.
func (s *solver) moveCentres(g *global, m model) {
	largest := 0
	for cluster := range s.k {
		if m.sums.size(cluster) > m.sums.size(largest) {
			largest = cluster
		}
	}
	mean, shift := make([]float64, s.columns), 0.0
	for cluster := range s.k {
		if m.sums.size(cluster) > 0 {
			m.sums.mean(cluster, mean)
		} else {
			m.sums.mean(largest, mean)
		}
		squared := nearest.SquaredDistance(mean, m.table.Centre(cluster))
		m.losses[cluster], shift = nearest.Drift(squared), shift+squared
		copy(m.table.Centre(cluster), mean)
	}
	g.current.inertias.Add(max(0, g.survey.squares-s.squaresBetween(m)))
	addLargestOther(m.losses)
	m.table.Prepare()

	g.phase, g.afresh = assigning, g.empty > 0 || m.sums.dwarfed(g.survey.largest)
	g.current.converged = g.changed == 0 || shift <= s.tolerance*s.meanVariance(g.survey)
	if g.current.converged || g.current.rounds == s.maxRounds {
		g.phase = measuring
	}
}

// squaresBetween is the part of the points' squared distances from their mean that the centres account for.
func (s *solver) squaresBetween(m model) (squares float64) {
	mean := make([]float64, s.columns)
	for cluster := range s.k {
		share := m.sums.size(cluster) / float64(s.points)
		for column, x := range m.table.Centre(cluster) {
			mean[column] += float64(share * x)
		}
	}
	for cluster := range s.k {
		squares += float64(m.sums.size(cluster) * nearest.SquaredDistance(m.table.Centre(cluster), mean))
	}
	return squares
}

func addLargestOther(drifts []float64) {
	most, second := 0.0, 0.0
	for _, drift := range drifts {
		most, second = max(most, drift), max(second, min(most, drift))
	}
	for i, drift := range drifts {
		if drift == most {
			drifts[i] += second
		} else {
			drifts[i] += most
		}
	}
}
