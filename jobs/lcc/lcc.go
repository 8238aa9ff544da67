package lcc

import (
	"context"
	"sync"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/iterate"
)

// Lists returns those that [Coefficients] walks, for deriving them ahead of it.
func Lists() graph.Lists { return graph.InLists | graph.OutLists }

// Coefficients returns that of each node, by number.
func Coefficients(ctx context.Context, g *graph.Graph, on iterate.Executor) ([]float64, error) {
	rooms := sync.Pool{New: func() any { return new(room) }}
	result, err := iterate.PartProgram[value, message, headway, int]{
		Name:  "lcc",
		Lists: Lists(),
		Step: func(p *part) {
			r := rooms.Get().(*room)
			defer rooms.Put(r)
			step(p, r)
		},
		Drive: steer,
		Dense: func(h *headway) bool { return !h.published },
		Width: 1,
		Reads: Lists(),
		Progress: func(h *headway) iterate.Progress {
			return iterate.Progress{Done: float64(h.sent) / float64(max(g.Nodes(), 1))}
		},
	}.Run(ctx, g, on)
	if err != nil {
		return nil, err
	}
	coefficients := make([]float64, len(result.Values))
	for node, v := range result.Values {
		if v.links > 0 {
			coefficients[node] = float64(v.links) / float64(v.degree*(v.degree-1))
		}
	}
	return coefficients, nil
}

// A node is active until it has sent its list, and a tally counts those that have.
type part = iterate.Part[value, message, headway, int]

// A value counts a node's neighbours, and the links among them.
type value struct{ degree, links uint64 }

type headway struct {
	published bool
	sent      int
}

// A room is what a step works in. Nothing in it outlasts the step but its capacity.
type room struct {
	lister
	counter
	parcel parcel
}

func step(p *part, r *room) {
	switch {
	case p.Round == 0:
		publish(p)
	case p.Round%2 == 1:
		for i, m := range p.Mail() {
			p.Values[i].links += m.links()
		}
		sendWave(p, r)
	default:
		countWave(p, r)
	}
}

func publish(p *part) {
	for i := range p.Values {
		for node := range union(p.In(i), p.Out(i)) {
			if int(node) != p.First+i {
				p.Values[i].degree++
			}
		}
		p.Messages[i] = profile(p.Values[i].degree, p.First)
		p.Activate(i)
	}
}

// sendWave sends about as many bytes as the part's own lists take. Smaller waves
// would cost time, as each makes its receivers pick their higher neighbours anew.
func sendWave(p *part, r *room) {
	const linksPerMessage = 4
	budget := len(p.Values)
	for i := range p.Values {
		budget += len(p.In(i)) + len(p.Out(i))
	}
	for _, i := range p.TakeActive() {
		if budget <= 0 {
			p.Activate(int(i))
			continue
		}
		*p.Tally++
		if list := r.higher(p, int(i)); len(list) >= 2 {
			r.parcel.pack(uint32(p.First)+uint32(i), list)
			budget -= linksPerMessage * r.parcel.sendToParts(p, list)
		}
	}
}

func countWave(p *part, r *room) {
	r.reset(len(p.Values))
	r.parcel = r.parcel[:0]
	for _, m := range p.Mail() {
		if from, list, whole := r.parcel.receive(m); whole {
			if links := r.count(p, &r.lister, list); links > 0 {
				p.Send(credit(links), from)
			}
		}
	}
	for node, links := range r.credits {
		p.Send(credit(links), node)
	}
}

func steer(_ int, h *headway, sent []int) (stop bool) {
	h.published = true
	for _, nodes := range sent {
		h.sent += nodes
	}
	return false
}
