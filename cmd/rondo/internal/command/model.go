package command

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/spf13/pflag"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/flagvalue"
	"github.com/rondo/rondo/pagerank"
)

// A model is the flags that say which PageRank is meant, and how to solve for it.
type model struct {
	damping, tolerance                         float64
	maxRounds, rounds                          int
	uniformDangling, powerMethod, scaleByNodes bool
	seeds, start                               valueFile
}

func (m *model) addFlags(flags *pflag.FlagSet) {
	flags.Float64Var(&m.damping, "damping", pagerank.DefaultDamping, "the `CHANCE` of following a link")
	flags.StringVar(&m.seeds.path, "seeds", "", "jump only to the nodes in this `FILE`: a name and an optional weight on each line")
	flags.Var(flagvalue.Either(&m.uniformDangling, "seeds", "uniform"), "dangling", "spread dangling rank as the jumps go, or over all nodes")
	flags.Float64Var(&m.tolerance, "tol", pagerank.DefaultTolerance, "the most that the errors of all ranks may add up to, as a proven `BOUND`")
	flags.IntVar(&m.maxRounds, "max-rounds", 0, "give up after `N` rounds, with exit code 3 (default enough for any graph)")
	flags.IntVar(&m.rounds, "rounds", 0, "do exactly `N` plain rounds from the uniform vector, as LDBC Graphalytics does")
	flags.StringVar(&m.start.path, "start", "", "start from the earlier result in this `FILE`")
	flags.Var(flagvalue.Either(&m.powerMethod, "auto", "power"), "solver", "choose from the graph, or use the plain power method")
	flags.Var(flagvalue.Either(&m.scaleByNodes, "one", "nodes"), "scale", "make the ranks sum to 1, or to the node count")
	flagvalue.ForOutput(flags, "scale")
}

func (m *model) scale(g *graph.Graph) float64 {
	if m.scaleByNodes {
		return float64(g.Nodes())
	}
	return 1
}

// prepare finds what faults it can before the graph is loaded.
func (m *model) prepare(ctx context.Context, call *app.Call) error {
	for _, flag := range []string{"tol", "max-rounds", "start"} {
		if call.Given("rounds") && call.Given(flag) {
			return app.Usagef("--rounds fixes the start and the end, so it does not go with --%s", flag)
		}
	}
	if err := pagerank.Check(m.plainOptions(call)...); err != nil {
		return app.Usagef("%w", err)
	}
	if err := m.seeds.spare(call, "the seeds"); err != nil {
		return err
	}
	if err := m.seeds.open(ctx, call); err != nil {
		return err
	}
	return m.start.open(ctx, call)
}

// nodeBytes covers the solve, which has a rank and two messages, and sorting the ranks.
func (m *model) nodeBytes() int64 {
	const solving, eachVector = 24, 16 // a vector is held as it was read, and as it is used
	bytes := int64(solving)
	for _, path := range []string{m.seeds.path, m.start.path} {
		if path != "" {
			bytes += eachVector
		}
	}
	return bytes
}

func (m *model) close() {
	m.seeds.close()
	m.start.close()
}

// plainOptions are those that do not depend on the graph.
func (m *model) plainOptions(call *app.Call) []pagerank.Option {
	options := []pagerank.Option{pagerank.Damping(m.damping), pagerank.Tolerance(m.tolerance), pagerank.On(call.Executor())}
	add := func(wanted bool, option pagerank.Option) {
		if wanted {
			options = append(options, option)
		}
	}
	add(call.Given("max-rounds"), pagerank.MaxRounds(m.maxRounds))
	add(call.Given("rounds"), pagerank.Rounds(m.rounds))
	add(m.uniformDangling, pagerank.UniformDangling())
	add(m.powerMethod, pagerank.PowerMethod())
	return options
}

func (m *model) options(ctx context.Context, call *app.Call, g *graph.Graph) ([]pagerank.Option, error) {
	options := m.plainOptions(call)
	if m.seeds.content != nil {
		seeds, err := m.seeds.readSeeds(ctx, g)
		if err != nil {
			return nil, err
		}
		options = append(options, pagerank.SeedsFrom(seeds))
	}
	if m.start.content != nil {
		start, err := m.start.readRanks(ctx, g)
		if err != nil {
			return nil, err
		}
		options = append(options, pagerank.Start(start))
	}
	return options, nil
}

// rank may return ranks beside an error, which [isFatal] tells from others.
func (m *model) rank(ctx context.Context, call *app.Call, g *graph.Graph, more ...pagerank.Option) (*pagerank.Ranks, error) {
	options, err := m.options(ctx, call, g)
	if err != nil {
		return nil, err
	}
	return pagerank.Rank(ctx, g, append(options, more...)...)
}

func isFatal(err error) bool { return err != nil && !errors.Is(err, pagerank.ErrNotConverged) }

func reportSolve(call *app.Call, start time.Time, rounds int, bound float64) {
	seconds := time.Since(start).Seconds()
	call.Stat("rounds", rounds)
	call.Stat("error_bound", bound)
	call.Stat("solve_seconds", seconds)
	call.Summaryf("ranked in %.2f s; rounds: %d; the errors add up to less than %s", seconds, rounds, roundedUp(bound))
}

// roundedUp prints a bound in three digits, such that it still holds.
func roundedUp(bound float64) string {
	const margin = 1.006 // more than half of the last digit
	return strconv.FormatFloat(bound*margin, 'e', 2, 64)
}
