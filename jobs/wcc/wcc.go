package wcc

import (
	"context"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/iterate"
)

// Lists returns those that [Components] walks, for deriving them ahead of it.
func Lists() graph.Lists { return graph.InLists | graph.OutLists }

// Components returns, for each node by number, the first node of its component.
func Components(ctx context.Context, g *graph.Graph, on iterate.Executor) ([]uint32, error) {
	result, err := iterate.PartProgram[uint32, uint32, forest, tally]{
		Name:  "wcc",
		Lists: Lists(),
		Step:  step,
		Drive: steer,
		Dense: func(*forest) bool { return true },
		Width: 1,
	}.Run(ctx, g, on)
	return result.Values, err
}

// A node's value and message are its parent, which never comes after it. It is
// active while it may have a neighbour in another tree.
type part = iterate.Part[uint32, uint32, forest, tally]

type forest struct {
	flat bool // each parent is a root
	// thorough is false for the first hook, where a few links make a giant.
	thorough bool
	// giant is the root of a large tree, which leaves the looking to its neighbours.
	giant uint32
}

type tally struct {
	changed bool
	sample  uint32 // some node's parent
}

func step(p *part) {
	switch {
	case p.Round == 0:
		plant(p)
	case p.Global.flat:
		hook(p)
	default:
		flatten(p)
	}
	copy(p.Messages, p.Values)
	p.Tally.sample = p.Values[len(p.Values)/2]
}

// plant is a first hook, which needs only the head of each list.
func plant(p *part) {
	for i := range p.Values {
		parent := uint32(p.First + i)
		for _, list := range [...][]uint32{p.In(i), p.Out(i)} {
			if len(list) > 0 {
				parent = min(parent, list[0])
				p.Activate(i)
			}
		}
		p.Values[i] = parent
	}
	p.Tally.changed = true
}

// hook offers each root the first root among its tree's neighbours. All offers
// go by mail, so that a root takes one and its tree stays whole.
func hook(p *part) {
	var last [2]uint32
	for _, i := range p.TakeActive() {
		root := p.Values[i]
		if root == p.Global.giant {
			p.Activate(int(i))
			continue
		}
		in, out := p.In(int(i)), p.Out(int(i))
		if !p.Global.thorough {
			in, out = in[max(0, len(in)-1):], out[max(0, len(out)-1):]
		}
		inLeast, inMost := extremes(in, p.Published, root)
		outLeast, outMost := extremes(out, p.Published, root)
		least, most := min(inLeast, outLeast), max(inMost, outMost)
		if least == most && p.Global.thorough {
			continue
		}
		p.Activate(int(i))
		p.Tally.changed = true
		if least == root && root < p.Global.giant {
			root = most // it may be the giant, which makes itself no offer
		}
		if offer := [2]uint32{root, least}; least < root && offer != last {
			p.Send(least, root)
			last = offer
		}
	}
}

func extremes(nodes, roots []uint32, own uint32) (least, most uint32) {
	least, most = own, own
	for _, node := range nodes {
		least, most = min(least, roots[node]), max(most, roots[node])
	}
	return least, most
}

// flatten moves each node some steps towards its root.
func flatten(p *part) {
	const steps = 16
	for i, least := range p.Mail() {
		p.Values[i], p.Tally.changed = min(p.Values[i], least), true
	}
	for i, parent := range p.Values {
		if earlier, found := p.Find(int(parent)); found {
			parent = p.Values[earlier]
		}
		for range steps {
			if p.Published[parent] == parent {
				break
			}
			parent = p.Published[parent]
		}
		if p.Values[i] = parent; p.Published[parent] != parent {
			p.Tally.changed = true
		}
	}
}

func steer(_ int, f *forest, tallies []tally) (stop bool) {
	quiet, lead := true, 0
	for _, t := range tallies {
		quiet = quiet && !t.changed
		// This vote finds any tree that has most of the samples.
		switch {
		case lead == 0:
			f.giant, lead = t.sample, 1
		case t.sample == f.giant:
			lead++
		default:
			lead--
		}
	}
	stop, f.flat, f.thorough = f.flat && quiet, quiet, f.thorough || f.flat
	return stop
}
