package kmeans

import (
	"context"

	"github.com/rondo/rondo/internal/nearest"
)

// A phase is what one pass over the points is for. A run is
//
//	surveying, and for each start: drawing..., weighing, assigning..., measuring
//
// A round that leaves a cluster empty adds probing and summing to its assigning.
type phase int

const (
	surveying phase = iota
	drawing
	weighing
	assigning
	probing
	summing
	measuring
)

// blockRows is the most rows in a block.
const blockRows = 1024

func (s *solver) pass(b *block) {
	switch m := s.modelOn(b.Model); b.Global.phase {
	case surveying:
		s.surveyRows(b)
	case drawing:
		s.draw(b, m)
	case weighing:
		s.weigh(b, m)
	case assigning:
		s.assign(b, m)
	case probing:
		s.probe(b, m)
	case summing:
		s.sumClusters(b, m)
	case measuring:
		s.measure(b, m)
	}
}

func (s *solver) drive(ctx context.Context, t *totals) (stop bool, err error) {
	switch g, m := t.Global, s.modelOn(t.Model); g.phase {
	case surveying:
		g.survey = s.mergeSurveys(t)
		if stop = g.survey.check() != nil; !stop {
			s.beginStart(g, m)
		}
	case drawing:
		s.takeBatch(t, m)
	case weighing:
		if err = s.mergeCandidates(ctx, t, m); err == nil {
			clear(m.candidates) // zeros cross a slow link for nothing
			clear(m.batch)
			beginRounds(g, m)
		}
	case assigning:
		s.afterAssigning(t, m)
	case probing:
		s.lendFarthest(t, m)
	case summing:
		m.sums.merge(t.Sums, true)
		s.moveCentres(g, m)
	case measuring:
		stop = s.keepBest(t, m)
	}
	return stop, err
}

func (s *solver) beginStart(g *global, m model) {
	if s.startGiven {
		beginRounds(g, m)
	} else {
		g.phase, g.draws, g.candidates, g.batch = drawing, 0, 0, 0
	}
}

// measure labels the points by the last centres, which may have moved since they were assigned.
func (s *solver) measure(b *block, m model) {
	var room [blockRows]nearest.Match
	for _, match := range rematch(b, m, &room) {
		b.Values[match.Row] = pointOf(match)
	}
	for i, p := range b.Values {
		b.Tally.inertia.Add(nearest.SquaredDistance(b.Row(i), m.table.Centre(int(p.label))))
	}
}

// keepBest ends a start. After the last, it goes back for the labels of an earlier one that was better.
func (s *solver) keepBest(t *totals, m model) (stop bool) {
	g := t.Global
	if g.restart == s.restarts {
		return true
	}
	for _, part := range t.Tallies {
		g.current.inertia += part.inertia.Value()
	}
	better := g.restart == 0 || g.current.inertia < g.best.inertia
	if better {
		g.best = g.current
		copy(m.bestCentres, m.table.Centres)
	}
	if g.restart++; g.restart < s.restarts {
		s.beginStart(g, m)
		return false
	}
	if !better {
		copy(m.table.Centres, m.bestCentres)
		m.forgetMargins()
	}
	return better
}
