package bfs

import (
	"context"
	"fmt"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/iterate"
)

// Unreachable stands for the hops to a node that no path leads to.
const Unreachable = -1

// Lists returns those that [Hops] walks, for deriving them ahead of it.
func Lists() graph.Lists { return graph.InLists | graph.OutLists }

// Hops returns the fewest links from the named node to each node, by number.
// Weights play no part.
func Hops(ctx context.Context, g *graph.Graph, from string, on iterate.Executor) ([]int32, error) {
	source, err := g.Lookup(from)
	if err != nil {
		return nil, err
	}
	result, err := iterate.PartProgram[int32, bool, search, tally]{
		Name:     "bfs",
		Lists:    Lists(),
		Global:   search{source: source, nodes: g.Nodes(), unseenEdges: g.Edges()},
		Step:     step,
		Drive:    steer,
		Dense:    func(s *search) bool { return s.move == publish || s.move == pull },
		Width:    1,
		Reads:    graph.InLists,
		Progress: progress,
	}.Run(ctx, g, on)
	return result.Values, err
}

// The active set is the frontier, and a message says that its sender is on it.
type part = iterate.Part[int32, bool, search, tally]

type move uint8

const (
	receive        move = iota // mail makes the next frontier
	push                       // the frontier sends mail
	receiveAndPush             // both, while there is too little for the choice to matter
	publish                    // the frontier shows itself
	pull                       // unreached nodes look for it, and become and show the next
)

type search struct {
	source, nodes, reached int
	unseenEdges            int64
	hops                   int32 // of the frontier
	move                   move
}

// A tally counts the nodes that a round reached, and their out-links.
type tally struct {
	nodes int
	edges int64
}

func step(p *part) {
	if p.Round == 0 {
		for i := range p.Values {
			p.Values[i] = Unreachable
		}
		if i, found := p.Find(p.Global.source); found {
			reach(p, i)
		}
	}
	for i := range p.Mail() {
		if p.Values[i] == Unreachable {
			reach(p, i)
		}
	}
	switch p.Global.move {
	case push, receiveAndPush:
		for _, i := range p.TakeActive() {
			p.Send(true, p.Out(int(i))...)
		}
	case publish:
		clear(p.Messages)
		for _, i := range p.TakeActive() {
			p.Messages[i] = true
		}
	case pull:
		p.TakeActive()
		for i, hops := range p.Values {
			if p.Messages[i] = hops == Unreachable && anyOf(p.In(i), p.Published); p.Messages[i] {
				reach(p, i)
			}
		}
	}
}

func reach(p *part, i int) {
	p.Values[i] = p.Global.hops
	p.Activate(i)
	p.Tally.nodes++
	p.Tally.edges += int64(len(p.Out(i)))
}

func anyOf(nodes []uint32, onFrontier []bool) bool {
	for _, node := range nodes {
		if onFrontier[node] {
			return true
		}
	}
	return false
}

func steer(_ int, s *search, tallies []tally) (stop bool) {
	// A pull looks at every node, and at many of the edges that are left.
	const fewEdges, edgesPerPush, nodesPerPush, nodesPerPulled = 32, 15, 4, 18
	var frontier tally
	for _, t := range tallies {
		frontier.nodes, frontier.edges = frontier.nodes+t.nodes, frontier.edges+t.edges
	}
	s.reached, s.unseenEdges = s.reached+frontier.nodes, s.unseenEdges-frontier.edges
	switch {
	case s.move == receiveAndPush && frontier.edges <= fewEdges:
		s.hops++
	case s.move == push, s.move == receiveAndPush:
		s.move, s.hops = receive, s.hops+1
	case s.move == publish, s.move == pull && frontier.nodes > s.nodes/nodesPerPulled:
		s.move, s.hops = pull, s.hops+1
	case frontier.edges <= fewEdges:
		s.move = receiveAndPush
	case s.move == receive && frontier.edges > s.unseenEdges/edgesPerPush+int64(s.nodes/nodesPerPush):
		s.move = publish
	default:
		s.move = push
	}
	return false
}

func progress(s *search) iterate.Progress {
	return iterate.Progress{Done: float64(s.reached) / float64(s.nodes), Note: fmt.Sprint(s.reached, " nodes reached")}
}
