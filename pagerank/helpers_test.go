package pagerank

import (
	"context"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/rondo/rondo/graph"
)

// tester is what testing.T and rapid.T share.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
	Context() context.Context
}

// A method is one way to reach the ranks.
type method string

const (
	byDefault method = "default"
	byPower   method = "power"
	bySweeps  method = "sweeps" // even on a graph where the default would not sweep
)

var methods = []method{byDefault, byPower, bySweeps}

func (m method) rank(ctx context.Context, g *graph.Graph, options ...Option) (*Ranks, error) {
	switch m {
	case byPower:
		return Rank(ctx, g, append(slices.Clip(options), PowerMethod())...)
	case bySweeps:
		s, err := newSolver(g, options)
		if err != nil {
			return nil, err
		}
		s.sweeps = true
		return s.solve(ctx)
	default:
		return Rank(ctx, g, options...)
	}
}

func (m method) converge(t tester, g *graph.Graph, options ...Option) *Ranks {
	t.Helper()
	ranks, err := m.rank(t.Context(), g, options...)
	if err != nil {
		t.Fatalf("%s: %v", m, err)
	}
	return ranks
}

func mustBuild(t tester, b *graph.Builder) *graph.Graph {
	t.Helper()
	g, err := b.Build(t.Context())
	if err != nil {
		t.Fatalf("build: %v", err)
	}
	return g
}

func scores(r *Ranks) []float64 {
	all := make([]float64, r.Len())
	for node := range all {
		all[node] = r.At(node)
	}
	return all
}

// A web is a graph as the oracles read it, with nodes named 0 to nodes-1.
type web struct {
	nodes  int
	links  []graph.Edge
	losses []loss
}

type loss struct {
	node   int
	weight float64
}

func (w *web) lose(node int, weight float64) { w.losses = append(w.losses, loss{node, weight}) }

func (w *web) link(source, target int, weight float64) {
	w.links = append(w.links, graph.Edge{Source: source, Target: target, Weight: weight})
}

func (w web) build(t tester) *graph.Graph { return w.buildBy(t, graph.Rules{}) }

func (w web) buildBy(t tester, rules graph.Rules) *graph.Graph {
	t.Helper()
	var nodes, ends []int64
	var weights []float64
	for node := range w.nodes {
		nodes = append(nodes, int64(node))
	}
	for _, e := range w.links {
		ends, weights = append(ends, int64(e.Source), int64(e.Target)), append(weights, e.Weight)
	}
	if !slices.ContainsFunc(weights, func(weight float64) bool { return weight != 1 }) {
		weights = nil
	}
	b := graph.NewBuilder(rules)
	batch := b.NewBatch()
	batch.AddNodeIDs(nodes)
	batch.AddIDs(ends, weights)
	for _, l := range w.losses {
		batch.AddLostWeight([]byte(strconv.Itoa(l.node)), l.weight)
	}
	return mustBuild(t, b)
}

// A model is the part of the equation that is not the graph.
type model struct {
	damping         float64
	seeds           map[int]float64
	uniformDangling bool
}

func (m model) options(more ...Option) []Option {
	options := append([]Option{Damping(m.damping)}, more...)
	if m.seeds != nil {
		byName := map[string]float64{}
		for node, weight := range m.seeds {
			byName[strconv.Itoa(node)] = weight
		}
		options = append(options, Seeds(byName))
	}
	if m.uniformDangling {
		options = append(options, UniformDangling())
	}
	return options
}

// jumpWeights returns v and u, each on any scale.
func (m model) jumpWeights(nodes int) (restart, spread []float64) {
	even := slices.Repeat([]float64{1}, nodes)
	if m.seeds == nil {
		return even, even
	}
	restart = make([]float64, nodes)
	for node, weight := range m.seeds {
		restart[node] = weight
	}
	if m.uniformDangling {
		return restart, even
	}
	return restart, restart
}

// severalPartitions is a number of nodes that makes two full partitions and a short one.
const severalPartitions = 2<<13 + 77

func path(nodes int) web {
	w := web{nodes: nodes}
	for node := 1; node < nodes; node++ {
		w.link(node-1, node, 1)
	}
	return w
}

func cycle(nodes int) web {
	w := path(nodes)
	w.link(nodes-1, 0, 1)
	return w
}

func backwardCycle(nodes int) web {
	w := web{nodes: nodes}
	for node := range nodes {
		w.link((node+1)%nodes, node, 1)
	}
	return w
}

func twoWayPath(nodes int) web {
	w := path(nodes)
	for node := 1; node < nodes; node++ {
		w.link(node, node-1, 1)
	}
	return w
}

// inStar links every other node to node 0, which is dangling.
func inStar(nodes int) web {
	w := web{nodes: nodes}
	for node := 1; node < nodes; node++ {
		w.link(node, 0, 1)
	}
	return w
}

func star(nodes int) web {
	w := inStar(nodes)
	for node := 1; node < nodes; node++ {
		w.link(0, node, 1)
	}
	return w
}

func (w *web) clique(first, end int) {
	for source := first; source < end; source++ {
		for target := first; target < end; target++ {
			if source != target {
				w.link(source, target, 1)
			}
		}
	}
}

func barbell(nodes int) web {
	w, bell := twoWayPath(nodes), min(nodes/3, 8)
	w.clique(0, bell)
	w.clique(nodes-bell, nodes)
	return w
}

// sticky is a cycle in which most nodes keep nearly all of their credit.
func sticky(nodes int) web {
	w := cycle(nodes)
	for node := range nodes {
		w.link(node, node, []float64{1e3, 0, 1e15, 7, 1e290}[node%5])
	}
	return w
}

// lopsided has weights from both ends of the range that a graph accepts.
func lopsided(nodes int) web {
	w, weights := web{nodes: nodes}, []float64{1e290, 1e-290, 0.1, 3e-290, 0, 7e289, 1e-9}
	for node := range nodes {
		w.link(node, (node+1)%nodes, weights[node%7])
		w.link(node, node/2, weights[node/3%7])
	}
	return w
}

// leaky is a crawl whose nodes lose none, some or all of their out-weight.
func leaky(nodes int) web {
	w := crawl(nodes)
	for node := range nodes {
		w.lose(node, []float64{1, 0, 0.1, 0, 3, 1e-290, 1e290}[node%7])
	}
	return w
}

// stickyAndLeaky has self-loops to settle beside lost weights of the same size.
func stickyAndLeaky(nodes int) web {
	w := sticky(nodes)
	for node := range nodes {
		w.lose(node, []float64{1, 1e15, 0, 1e290}[node%4])
	}
	return w
}

// crawl has mostly short links, a few long ones, self-loops and dangling nodes.
func crawl(nodes int) web {
	w, random := web{nodes: nodes}, rand.New(rand.NewPCG(1, 2))
	for source := range nodes {
		for range random.IntN(5) {
			target := min(max(source+random.IntN(13)-6, 0), nodes-1)
			if random.IntN(30) == 0 {
				target = random.IntN(nodes)
			}
			w.link(source, target, 1)
		}
	}
	return w
}
