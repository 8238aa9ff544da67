package pagerank

import (
	"context"
	"math"
)

// Where walks do not settle a gain, solves do.

// withRivals adds the others among the highest so many that no walk settles, since a group of solves costs less.
func (s *search) withRivals(source, wanted int) []int {
	group, aside := []int{source}, map[int]float64{source: s.uppers.key(source)}
	for s.uppers.remove(source); len(aside) < wanted && len(group) < fullGroup && !s.uppers.isEmpty(); {
		rival := s.uppers.first(s.uppers.largest())
		if !s.isSettled(rival) && s.walks[rival] < s.longestWalk {
			s.walk(rival)
			continue
		} else if !s.isSettled(rival) {
			group = append(group, rival)
		}
		aside[rival] = s.uppers.key(rival)
		s.uppers.remove(rival)
	}
	for node, key := range aside {
		s.uppers.set(node, key)
	}
	return groupOf(group)
}

// columnsOf solves from each node closely enough for the gain of any source that is left.
func (s *search) columnsOf(ctx context.Context, nodes []int) ([]*Ranks, error) {
	// An error e in the returns moves a gain by at most e / (1 - d²) of the rank that is at stake.
	d, stake := s.damping, math.Abs(s.uppers.largest())+s.closeEnough()
	if s.graph.Rules().Undirected {
		stake = (stake + s.ranks.values[s.node]) / (1 - d)
	}
	var solvers []*solver
	for _, node := range nodes {
		solvers = append(solvers, s.from(node, s.closeEnough()*(1-d)*(1-d)/(4*stake)))
	}
	s.Solves += len(nodes)
	return solveTogether(ctx, solvers)
}

func (s *search) solveFor(ctx context.Context, sources []int) error {
	columns, err := s.columnsOf(ctx, sources)
	for i, column := range columns {
		s.settle(sources[i], s.gain(sources[i], s.visits(column, sources[i])))
		s.spent += s.longestWalk * walksInGroup / fullGroup
	}
	return err
}

// wantsHubs says whether the work since the last were added would have paid for twice as many, and they have room.
func (s *search) wantsHubs() bool {
	const mostValues = 1 << 22
	return s.spent > 2*walksInGroup*max(s.longestWalk, 1) && (len(s.hubs) == 1 || len(s.hubs)*s.graph.Nodes() < mostValues)
}

// addHubs is for the many sources that gain alike, and whose walks all pass a few nodes, such as a site's home page.
func (s *search) addHubs(ctx context.Context) error {
	nodes := s.busiest()
	if s.spent = 0; nodes == nil {
		return nil
	}
	clear(s.walks)
	columns, err := s.columnsOf(ctx, nodes)
	for i, column := range columns {
		s.hubs[nodes[i]] = column
	}
	return err
}
