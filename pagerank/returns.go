package pagerank

import (
	"context"

	"github.com/rondo/rondo/internal/numeric"
)

// A walker bounds Z[j][j] by following a surfer from j for a short way, as the push
// method of Andersen, Chung and Lang does. Most returns are soon or never.
type walker struct {
	*target
	out func(node int) (targets []uint32, weights []float64)

	// waiting has the chance that the surfer is at each of the reached nodes, and has not been followed further.
	waiting   []float64
	isReached []bool
	reached   []uint32

	// hubs has the columns of Z that are known. A walk need not go on from those nodes.
	hubs map[int]*Ranks
	// traffic has the work that has been spent at each node, weighed by its chance.
	traffic []float32

	source int
	// back is the chance of being there again, and known counts the visits after a hub or a dangling node.
	back  float64
	known interval
	work  int
}

func newWalker(ctx context.Context, t *target) (w walker, err error) {
	nodes := t.graph.Nodes()
	w = walker{target: t, waiting: make([]float64, nodes), isReached: make([]bool, nodes), traffic: make([]float32, nodes), hubs: map[int]*Ranks{t.node: t.column}}
	w.out, err = t.graph.Out(ctx, 0) // the target has derived them
	return w, err
}

// returns follows about so many links, or until the bounds are close enough.
func (w *walker) returns(source, links int, enough func(interval) bool) (z interval) {
	for _, node := range w.reached {
		w.waiting[node], w.isReached[node] = 0, false
	}
	w.source, w.back, w.known, w.work, w.reached = source, 0, interval{}, 0, w.reached[:0]
	w.pass(source, 1)
	for {
		// Each sweep follows the nodes that have the most chance for each link.
		var rest, most float64
		for _, node := range w.reached {
			rest, most = rest+w.waiting[node], max(most, w.waiting[node]/w.cost(node))
		}
		if z = w.bounds(rest); w.work >= links || rest == 0 || enough(z) {
			return z
		}
		const spread = 16
		for at := 0; at < len(w.reached) && w.work < links; at++ {
			node := w.reached[at]
			if w.work++; w.waiting[node] > 0 && w.waiting[node]*spread >= most*w.cost(node) {
				chance := w.waiting[node]
				if w.waiting[node] = 0; w.hubs[int(node)] == nil {
					w.pass(int(node), chance)
				} else {
					w.known = w.known.plus(w.visits(w.hubs[int(node)], source).scaled(chance))
				}
			}
		}
	}
}

func (w *walker) cost(node uint32) float64 {
	targets, _ := w.out(int(node))
	if len(targets) > 8 && w.hubs[int(node)] != nil {
		return 1
	}
	return float64(len(targets) + 1)
}

// pass hands a node's chance on along its links.
func (w *walker) pass(node int, chance float64) {
	chance *= w.damping
	out, dangling := w.graph.OutWeight(node), 1.0
	if out > 0 {
		dangling = w.graph.LostWeight(node) / out
	}
	if w.known = w.known.plus(w.visits(w.spread, w.source).scaled(chance * dangling)); out == 0 {
		return
	}
	targets, weights := w.out(node)
	if w.work += len(targets); node != w.source {
		w.traffic[node] += float32(chance * float64(len(targets)))
	}
	for at, next := range targets {
		share := chance / out
		if weights != nil {
			share = float64(chance * (weights[at] / out))
		}
		if int(next) == w.source {
			w.back += share
			continue
		}
		if w.waiting[next] += share; !w.isReached[next] {
			w.isReached[next], w.reached = true, append(w.reached, next)
		}
	}
}

// bounds solves Z = 1 + back Z + known + rest h Z, where h is from 0 to d.
func (w *walker) bounds(rest float64) interval {
	rounding := float64(w.work+otherRoundings) * numeric.Unit
	z := exactly(1).plus(w.known).over(interval{1 - w.back - float64(w.damping*rest) - rounding, 1 - w.back + rounding})
	rough := w.roughReturns(w.source)
	return interval{max(z.low, rough.low), min(z.high, rough.high)}
}

// busiest returns up to a group of nodes that walks have spent most on, and that are no hubs yet.
func (w *walker) busiest() (nodes []int) {
	traffic := &Ranks{values: make([]float64, len(w.traffic))}
	for node, work := range w.traffic {
		traffic.values[node] = float64(work)
	}
	clear(w.traffic)
	for node, work := range traffic.TopNodes(fullGroup) {
		if work > 0 && w.hubs[node] == nil {
			nodes = append(nodes, node)
		}
	}
	return nodes
}
