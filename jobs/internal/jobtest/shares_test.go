package jobtest_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/rondo/rondo/datasets"
	"github.com/rondo/rondo/datasets/store"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/files/filestest"
	"github.com/rondo/rondo/internal/paged"
	"github.com/rondo/rondo/internal/parallel"
	"github.com/rondo/rondo/internal/tile"
	"github.com/rondo/rondo/iterate"
	"github.com/rondo/rondo/jobs/bfs"
	"github.com/rondo/rondo/jobs/cdlp"
	"github.com/rondo/rondo/jobs/harmonic"
	"github.com/rondo/rondo/jobs/hits"
	"github.com/rondo/rondo/jobs/internal/jobtest"
	"github.com/rondo/rondo/jobs/lcc"
	"github.com/rondo/rondo/jobs/scc"
	"github.com/rondo/rondo/jobs/sssp"
	"github.com/rondo/rondo/jobs/wcc"
	"github.com/rondo/rondo/pagerank"
	"github.com/rondo/rondo/runtime"
)

type job func(context.Context, *graph.Graph, iterate.Executor) (any, error)

func allRanks(sets ...*pagerank.Ranks) (all []float64) {
	for _, ranks := range sets {
		for node := range ranks.Len() {
			all = append(all, ranks.At(node))
		}
	}
	return all
}

var jobs = map[string]job{
	"pagerank": func(ctx context.Context, g *graph.Graph, on iterate.Executor) (any, error) {
		ranks, err := pagerank.Rank(ctx, g, pagerank.On(on), pagerank.Tolerance(1e-3),
			pagerank.Seeds(map[string]float64{"1": 1, "20000": 2}), pagerank.Start(maps.All(map[string]float64{"7": 0.5})))
		if err != nil {
			return nil, err
		}
		return allRanks(ranks), nil
	},
	"sets": func(ctx context.Context, g *graph.Graph, on iterate.Executor) (any, error) {
		var sets []map[string]float64
		for i := range 8 {
			sets = append(sets, map[string]float64{g.Name(3000 * i): 1})
		}
		ranks, err := pagerank.RankSets(ctx, g, sets, pagerank.On(on), pagerank.Rounds(4))
		return allRanks(ranks...), err
	},
	"bfs": func(ctx context.Context, g *graph.Graph, on iterate.Executor) (any, error) {
		return bfs.Hops(ctx, g, "1", on)
	},
	"sssp": func(ctx context.Context, g *graph.Graph, on iterate.Executor) (any, error) {
		return sssp.Distances(ctx, g, "1", on)
	},
	"wcc": func(ctx context.Context, g *graph.Graph, on iterate.Executor) (any, error) {
		return wcc.Components(ctx, g, on)
	},
	"scc": func(ctx context.Context, g *graph.Graph, on iterate.Executor) (any, error) {
		return scc.Components(ctx, g, on)
	},
	"lcc": func(ctx context.Context, g *graph.Graph, on iterate.Executor) (any, error) {
		return lcc.Coefficients(ctx, g, on)
	},
	"cdlp": func(ctx context.Context, g *graph.Graph, on iterate.Executor) (any, error) {
		labels, _, err := cdlp.Communities(ctx, g, 3, on)
		return labels, err
	},
	"hits": func(ctx context.Context, g *graph.Graph, on iterate.Executor) (any, error) {
		return hits.Scores(ctx, g, hits.Options{MaxRounds: 3}, on)
	},
	"harmonic": func(ctx context.Context, g *graph.Graph, on iterate.Executor) (any, error) {
		return harmonic.Centrality(ctx, g, harmonic.Options{Registers: 16, MaxRounds: 4}, on)
	},
}

type executor func(context.Context, *runtime.Job) (runtime.Outcome, error)

func (e executor) Execute(ctx context.Context, job *runtime.Job) (runtime.Outcome, error) {
	return e(ctx, job)
}

// inShares runs a job on each copy of a graph, and gives each a share of the tasks.
// The jobs of the copies before them are waiting.
func inShares(ctx context.Context, run job, copies []*graph.Graph, waiting ...*runtime.Job) (result any, outcome runtime.Outcome, err error) {
	if len(waiting) == len(copies) {
		outcome, err = together(ctx, waiting)
		return nil, outcome, err
	}
	result, err = run(ctx, copies[len(waiting)], executor(func(ctx context.Context, job *runtime.Job) (_ runtime.Outcome, err error) {
		if _, outcome, err = inShares(ctx, run, copies, append(waiting, job)...); errors.Is(err, iterate.ErrNotConverged) {
			err = nil
		}
		return outcome, err
	}))
	return result, outcome, err
}

// together has the first job drive and collect. Each has loaded another range before its own.
func together(ctx context.Context, shares []*runtime.Job) (runtime.Outcome, error) {
	joined := *shares[0]
	var runs []func(context.Context, *runtime.Task) error
	for i, job := range shares {
		first, end := parallel.Share(len(job.Partitions), len(shares), i)
		if err := errors.Join(job.Load(ctx, 1, 2), job.Load(ctx, first, end)); err != nil {
			return runtime.Outcome{}, err
		}
		if !slices.EqualFunc(job.Partitions, joined.Partitions, func(a, b runtime.Partition) bool { a.Pages, b.Pages = nil, nil; return a == b }) {
			return runtime.Outcome{}, errors.New("the partitions depend on what is loaded")
		}
		for p := first; p < end; p++ {
			runs = append(runs, poisoned(job, p))
		}
		joined.ScratchBytes = max(joined.ScratchBytes, job.ScratchBytes)
	}
	stage := joined.Round[0]
	stage.Run = func(ctx context.Context, task *runtime.Task) error { return runs[task.Partition](ctx, task) }
	joined.Load, joined.Setup, joined.Round = nil, []runtime.Stage{stage}, []runtime.Stage{stage}
	return iterate.Threads(2).Execute(ctx, &joined)
}

// poisoned returns a partition's task, which finds noise in every slot that is not its own or on its route.
func poisoned(job *runtime.Job, p int) func(context.Context, *runtime.Task) error {
	if job.Route == nil {
		return job.Round[0].Run
	}
	route, size := slices.Concat(slices.Collect(job.Route(p))...), job.SlotBytes
	var inbox []byte
	return func(ctx context.Context, task *runtime.Task) error {
		if len(inbox) < len(task.Inbox) {
			inbox = slices.Repeat([]byte{1}, len(task.Inbox))
			for i := 0; size > 1 && i < len(inbox); i++ { // a boolean can only be true
				inbox[i] = byte(rand.Uint32())
			}
		}
		if len(task.Inbox) > 0 {
			own := p * job.Partitions[0].MessageBytes
			copy(inbox[own:], task.Inbox[own:][:job.Partitions[p].MessageBytes])
			for _, slot := range route {
				copy(inbox[int(slot)*size:], task.Inbox[int(slot)*size:][:size])
			}
		}
		whole := task.Inbox
		defer func() { task.Inbox = whole }()
		task.Inbox = inbox[:len(whole)]
		return job.Round[0].Run(ctx, task)
	}
}

// mixed has four partitions, with triangles, repeats and a share of far links.
func mixed(t *testing.T, nodes int, far float64, weighted bool) *graph.Graph {
	random := rand.New(rand.NewPCG(5, 6))
	var edges []graph.Edge
	for range 3 * nodes {
		a := random.IntN(nodes)
		b := (a + random.IntN(9)) % nodes
		if random.Float64() < far {
			b = random.IntN(nodes)
		}
		edges = append(edges, graph.Edge{Source: a, Target: b, Weight: float64(random.IntN(9))})
		if random.IntN(4) == 0 {
			edges = append(edges, graph.Edge{Source: b, Target: a ^ 1, Weight: 1}, graph.Edge{Source: a, Target: a ^ 1, Weight: 2})
		}
	}
	return jobtest.Build(t, nodes, edges, weighted)
}

func copiesOf(t *testing.T, g *graph.Graph) (copies []*graph.Graph) {
	path := filepath.Join(t.TempDir(), "g.rondo")
	if err := store.Write(t.Context(), path, g); err != nil {
		t.Fatal(err)
	}
	far, _ := filestest.With(t.Context())
	// The last budget sends the lists to a file.
	budgets := []graph.Budget{paged.OnDemand(graph.Budget{}), paged.OnDemand(graph.Budget{}), paged.OnDemand(graph.Budget{Memory: 24 << 20, NodeBytes: 4 << 20 / int64(g.Nodes())})}
	for i, ctx := range []context.Context{far, t.Context(), far} {
		opened, err := datasets.Open(ctx, path, datasets.Options{Budget: budgets[i]})
		if err != nil {
			t.Fatal(err)
		}
		copies = append(copies, opened)
	}
	return copies
}

func TestSharesOfAGraphOnDemandGiveTheSameResults(t *testing.T) {
	near, packed := mixed(t, 27_000, 0.2, true), mixed(t, 132_000, 0.95, false)
	if tile.Of(near).Owners != nil || tile.Of(packed).Owners == nil {
		t.Fatal("just one graph should have packed slots")
	}
	for i, g := range []*graph.Graph{near, packed, jobtest.Open(t, "snap/p2p-Gnutella31.txt.gz", datasets.Options{})} {
		for name, run := range jobs {
			t.Run(fmt.Sprint(name, i), func(t *testing.T) {
				want, shortfall := run(t.Context(), g, nil)
				got, _, err := inShares(t.Context(), run, copiesOf(t, g))
				if shortfall != nil && !errors.Is(shortfall, iterate.ErrNotConverged) || fmt.Sprint(err) != fmt.Sprint(shortfall) || !reflect.DeepEqual(got, want) {
					t.Errorf("the results differ, with the errors %v and %v", err, shortfall)
				}
			})
		}
	}
}

// lastIn takes the message of each node's last neighbour in its in-list.
func lastIn(lists, reads graph.Lists) job {
	return func(ctx context.Context, g *graph.Graph, on iterate.Executor) (any, error) {
		return iterate.PartProgram[uint32, uint32, bool, bool]{
			Lists: lists, Reads: reads, Width: 1,
			Dense: func(*bool) bool { return true },
			Drive: func(round int, _ *bool, _ []bool) bool { return round == 1 },
			Step: func(p *iterate.Part[uint32, uint32, bool, bool]) {
				for i := range p.Values {
					if in := p.In(i); p.Round > 0 && len(in) > 0 {
						p.Values[i] = p.Published[in[len(in)-1]]
					}
					p.Messages[i] = uint32(p.First + i)
				}
			},
		}.Run(ctx, g, on)
	}
}

func TestAProgramGetsOnlyWhatItSaysItReads(t *testing.T) {
	g := mixed(t, 27_000, 0.95, false)
	const both = graph.InLists | graph.OutLists
	for _, c := range []struct {
		lists, reads graph.Lists
		right        bool
	}{{graph.InLists, graph.InLists, true}, {both, 0, true}, {both, graph.OutLists, false}} {
		run := lastIn(c.lists, c.reads)
		want, err := run(t.Context(), g, nil)
		got, _, failure := inShares(t.Context(), run, copiesOf(t, g))
		if err := errors.Join(err, failure); err != nil || reflect.DeepEqual(got, want) != c.right {
			t.Errorf("%+v: not so (%v)", c, err)
		}
	}
	if _, err := lastIn(graph.InLists, both)(t.Context(), g, nil); err == nil {
		t.Error("it may read along lists that it does not have")
	}
}
