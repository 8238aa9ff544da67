package scc

import (
	"context"
	"fmt"
	"math"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/iterate"
)

// Lists returns those that [Components] walks, for deriving them ahead of it.
func Lists() graph.Lists { return graph.InLists | graph.OutLists }

// Components returns, for each node by number, the first node of its component.
func Components(ctx context.Context, g *graph.Graph, on iterate.Executor) ([]uint32, error) {
	result, err := iterate.PartProgram[state, uint32, search, tally]{
		Name:     "scc",
		Lists:    Lists(),
		Step:     step,
		Drive:    steer,
		Dense:    func(s *search) bool { return s.move != spread && s.move != trim },
		Width:    1,
		Reads:    Lists(),
		Progress: progress,
	}.Run(ctx, g, on)
	if err != nil {
		return nil, err
	}
	const unseen = math.MaxUint32
	firsts := make([]uint32, g.Nodes())
	for node := range firsts {
		firsts[node] = unseen
	}
	for node, s := range result.Values {
		pivot := s.pivots[forward] * unscatter
		firsts[pivot] = min(firsts[pivot], uint32(node))
		firsts[node] = firsts[pivot]
	}
	return firsts, nil
}

// A node publishes its group, and mails the place of a pivot, or the direction of a lost link.
type part = iterate.Part[state, uint32, search, tally]

type state struct {
	// group is a hash. Groups that collide only leave more for later searches.
	group uint32
	// pivots has places, by direction. While trimming, it counts links in the group.
	pivots [2]uint32
}

const (
	settled = 1 // the one group that is odd
	// A node's place among the pivots is its number times scatter. No node has noPivot's.
	scatter, unscatter = 0x9e3779b1, 0x0e8b2f51
	noPivot            = math.MaxUint32
)

const forward, backward = 0, 1

type move uint8

const (
	regroup move = iota
	count
	trim
	start
	spread
)

type search struct {
	move        move
	direction   int
	places      uint32 // the pivots have those below this
	nodes, left int
}

type tally struct {
	left int
	busy bool
}

func step(p *part) {
	switch p.Global.move {
	case regroup:
		for i := range p.Values {
			if s := &p.Values[i]; s.group != settled && (p.Round == 0 || s.part()) {
				p.Tally.left++
			}
		}
	case count:
		countMates(p)
		fallthrough
	case trim:
		peel(p)
	case start:
		choosePivots(p)
		fallthrough
	case spread:
		flood(p)
	}
	for i := range p.Messages {
		p.Messages[i] = p.Values[i].group
	}
}

// part moves a node to its next group, and says whether it is still unsettled.
func (s *state) part() bool {
	if s.pivots[forward] == s.pivots[backward] && s.pivots[forward] != noPivot {
		s.group = settled
		return false
	}
	const mixer = 0x9e3779b97f4a7c15
	s.group = uint32(((uint64(s.pivots[forward])<<32|uint64(s.pivots[backward]))*mixer+uint64(s.group))*mixer>>32) &^ settled
	return true
}

func choosePivots(p *part) {
	direction := p.Global.direction
	for i := range p.Values {
		switch s, place := &p.Values[i], uint32(p.First+i)*scatter; {
		case s.group == settled:
		case place < p.Global.places:
			s.pivots[direction] = place
			p.Activate(i)
		default:
			s.pivots[direction] = noPivot
		}
	}
}

func steer(round int, s *search, tallies []tally) (stop bool) {
	const growth = 16
	var all tally
	for _, t := range tallies {
		all.left, all.busy = all.left+t.left, all.busy || t.busy
	}
	switch {
	case s.move == regroup:
		if round == 0 {
			s.nodes, s.places = all.left, uint32(noPivot/max(1, all.left)/4)
		}
		s.move, s.direction, s.left, s.places = count, forward, all.left, uint32(min(uint64(max(1, s.places))*growth, noPivot))
		return all.left == 0
	case s.move <= trim && all.busy:
		s.move = trim
	case s.move <= trim:
		s.move = start
	case all.busy:
		s.move = spread
	case s.direction == forward:
		s.move, s.direction = start, backward
	default:
		s.move = regroup
	}
	return false
}

func progress(s *search) iterate.Progress {
	return iterate.Progress{Done: 1 - float64(s.left)/float64(max(1, s.nodes)), Note: fmt.Sprint(s.left, " nodes left")}
}
