package cdlp

import (
	"context"
	"fmt"
	"slices"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/iterate"
)

// Lists returns those that [Communities] walks, for deriving them ahead of it.
func Lists() graph.Lists { return graph.InLists | graph.OutLists }

// Communities returns each node's label after some rounds. Both are nodes'
// numbers. It stops after a round that changes nothing, and says how many it ran.
func Communities(ctx context.Context, g *graph.Graph, rounds int, on iterate.Executor) (labels []uint32, ran int, err error) {
	if rounds < 0 {
		return nil, 0, fmt.Errorf("cdlp: the rounds must be 0 or more, not %d", rounds)
	}
	result, err := iterate.PartProgram[uint32, uint32, plan, bool]{
		Name:           "cdlp",
		Lists:          Lists(),
		Global:         plan{rounds: rounds},
		Step:           step,
		Drive:          steer,
		Dense:          func(*plan) bool { return true },
		Width:          1,
		Reads:          Lists(),
		ScratchPerLink: slotsPerVote,
		Progress: func(p *plan) iterate.Progress {
			return iterate.Progress{Done: float64(p.ran) / float64(max(p.rounds, 1))}
		},
	}.Run(ctx, g, on)
	return result.Values, result.Rounds, err
}

// A node's value and message are its label. A tally says that one has changed.
type part = iterate.Part[uint32, uint32, plan, bool]

type plan struct{ ran, rounds int }

// slotsPerVote keeps a ballot half empty.
const slotsPerVote = 2

func step(p *part) {
	for i, old := range p.Values {
		label := uint32(p.First + i)
		if p.Round > 0 {
			label = elect(p, i)
		}
		if p.Values[i], p.Messages[i] = label, label; label != old {
			*p.Tally = true
		}
	}
}

func elect(p *part, i int) uint32 {
	node, in, out := uint32(p.First+i), p.In(i), p.Out(i)
	votes := ballot(p.Scratch[:slotsPerVote*min(len(in)+len(out), len(p.Published))])
	clear(votes)
	if best := max(votes.poll(in, node, p.Published), votes.poll(out, node, p.Published)); best != 0 {
		return labelOf(best)
	}
	return p.Values[i]
}

func steer(round int, p *plan, changed []bool) (stop bool) {
	p.ran = round
	return round == p.rounds || round > 0 && !slices.Contains(changed, true)
}
