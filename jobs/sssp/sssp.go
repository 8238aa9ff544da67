package sssp

import (
	"context"
	"fmt"
	"math"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/iterate"
)

// Lists returns those that [Distances] walks, for deriving them ahead of it.
func Lists() graph.Lists { return graph.OutLists | graph.ListWeights }

// Distances returns the least total weight of a path from the named node to each
// node, by number, and +Inf where there is none. Without weights, each link weighs 1.
func Distances(ctx context.Context, g *graph.Graph, from string, on iterate.Executor) ([]float64, error) {
	source, err := g.Lookup(from)
	if err != nil {
		return nil, err
	}
	result, err := iterate.PartProgram[float64, float64, window, tally]{
		Name:     "sssp",
		Lists:    Lists(),
		Global:   window{source: source, nodes: g.Nodes()},
		Step:     step,
		Drive:    slide,
		Dense:    func(w *window) bool { return w.publish },
		Width:    1,
		Reads:    Lists(),
		Progress: func(w *window) iterate.Progress { return iterate.Progress{Note: fmt.Sprintf("distance %.6g", w.from)} },
	}.Run(ctx, g, on)
	return result.Values, err
}

// A node is active while its neighbours have not heard of its distance.
type part = iterate.Part[float64, float64, window, tally]

// A window is the distances that a round passes on. Those below it are final.
type window struct {
	source, nodes int
	from, width   float64
	// Where there is much mail, published distances show most of it to be needless.
	publish, published bool
}

type tally struct {
	edges, letters, waiting int
	ran                     bool
	least                   float64 // of the distances that wait or are in the mail
}

func step(p *part) {
	if p.Round == 0 {
		for i := range p.Values {
			p.Values[i] = math.Inf(1)
		}
		if i, found := p.Find(p.Global.source); found {
			p.Values[i] = 0
			p.Activate(i)
		}
	}
	for i, distance := range p.Mail() {
		if distance < p.Values[i] {
			p.Values[i] = distance
			p.Activate(i)
		}
	}
	*p.Tally = tally{ran: true, least: math.Inf(1)}
	due := queue(p.Scratch[:0])
	for _, i := range p.TakeActive() {
		schedule(p, &due, int(i))
	}
	const edgesEach = 2 // stopping early bounds the mail
	for len(due) > 0 && p.Tally.edges < edgesEach*len(p.Values) {
		if i, current := due.pop(p.Values); current {
			relax(p, &due, i)
		}
	}
	for _, e := range due {
		postpone(p, int(e&nodeMask))
	}
	p.Scratch = due
	copy(p.Messages, p.Values)
}

func schedule(p *part, due *queue, i int) {
	if p.Values[i] <= p.Global.from+p.Global.width {
		due.push(i, p.Values[i])
	} else {
		postpone(p, i)
	}
}

func postpone(p *part, i int) {
	p.Activate(i)
	p.Tally.waiting++
	if p.Values[i] < p.Tally.least {
		p.Tally.least = p.Values[i]
	}
}

func relax(p *part, due *queue, from int) {
	start, out, weights := p.Values[from], p.Out(from), p.OutWeights(from)
	p.Tally.edges += 1 + len(out)
	for at, node := range out {
		distance := start + 1
		if weights != nil {
			distance = start + weights[at]
		}
		switch i, found := p.Find(int(node)); {
		case found && distance < p.Values[i]:
			p.Values[i] = distance
			schedule(p, due, i)
		case !found && (!p.Global.published || distance < p.Published[node]):
			p.Send(distance, node)
			p.Tally.letters, p.Tally.least = p.Tally.letters+1, min(p.Tally.least, distance)
		}
	}
}

// slide aims at rounds whose work just outweighs looking at the nodes that wait.
// A wider window would pass on more distances that are later bettered.
func slide(_ int, w *window, tallies []tally) (stop bool) {
	const leastEdges, nodesPerLetter = 1 << 10, 8
	edges, letters, wanted, least := 0, 0, leastEdges, math.Inf(1)
	for _, t := range tallies {
		if t.ran {
			edges, letters, wanted, least = edges+t.edges, letters+t.letters, wanted+t.waiting, min(least, t.least)
		}
	}
	switch {
	case edges < wanted:
		w.width = min(max(1.5*w.width, least-w.from), math.MaxFloat64)
	case edges > 2*wanted:
		w.width *= 2 * float64(wanted) / float64(edges)
	}
	w.from, w.published, w.publish = least, w.published || w.publish, letters > w.nodes/nodesPerLetter
	return false
}
