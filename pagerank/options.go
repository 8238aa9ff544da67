package pagerank

import (
	"errors"
	"fmt"
	"iter"
	"math"

	"github.com/rondo/rondo/iterate"
)

// The values that hold unless an Option says otherwise.
const (
	DefaultDamping   = 0.85
	DefaultTolerance = 1e-9
)

// ErrOption is wrapped by the error for options that no graph could satisfy.
var ErrOption = errors.New("bad option")

// An Option changes the model, or how it is solved.
type Option func(*settings)

type settings struct {
	damping, tolerance float64
	uniformDangling    bool
	seedsByName        iter.Seq2[string, float64]
	startByName        iter.Seq2[string, float64]

	maxRounds, provesTop             int
	capped, exactRounds, powerMethod bool
	executor                         iterate.Executor
}

// Damping sets the chance of following a link: at least 0, and below 1.
func Damping(d float64) Option { return func(s *settings) { s.damping = d } }

// Seeds makes jumps land only on the named nodes, in proportion to their
// weights. Each name must be in the graph, and some weight above 0.
func Seeds(weights map[string]float64) Option { return SeedsFrom(inNameOrder(weights)) }

// SeedsFrom is [Seeds] for more of them than a map should hold. No name may come twice.
func SeedsFrom(weights iter.Seq2[string, float64]) Option {
	return func(s *settings) { s.seedsByName = weights }
}

// UniformDangling spreads dangling rank over all nodes, even with [Seeds].
func UniformDangling() Option { return func(s *settings) { s.uniformDangling = true } }

// Tolerance sets the most that the errors of all the ranks may add up to.
func Tolerance(l1 float64) Option { return func(s *settings) { s.tolerance = l1 } }

// MaxRounds caps the work. Without it, the cap is a number of rounds that is
// enough for any graph at the given damping and tolerance.
func MaxRounds(n int) Option { return func(s *settings) { s.maxRounds, s.capped = n, true } }

// Rounds asks for exactly n rounds of the power method from the uniform vector,
// as LDBC Graphalytics defines PageRank. The tolerance then plays no part.
func Rounds(n int) Option { return func(s *settings) { s.maxRounds, s.exactRounds = n, true } }

// ProveTop stops once the error bound proves which nodes are the n highest, and their order.
// If it reaches the tolerance first, the error names the nodes that it cannot separate.
func ProveTop(n int) Option { return func(s *settings) { s.provesTop = n } }

// PowerMethod asks for plain rounds only, whatever the graph.
func PowerMethod() Option { return func(s *settings) { s.powerMethod = true } }

// Start begins from earlier ranks, such as [Ranks.All] of an older graph, on
// any scale. Names that the graph lacks are passed over, and nodes with no
// earlier rank share whatever the others leave of 1. Of a name that comes twice, the last counts.
func Start(earlier iter.Seq2[string, float64]) Option {
	return func(s *settings) { s.startByName = earlier }
}

// On chooses where the job runs, such as iterate.Threads(4). The default is all cores.
func On(executor iterate.Executor) Option { return func(s *settings) { s.executor = executor } }

// Check returns the [ErrOption] that [Rank] would, before a graph is loaded.
func Check(options ...Option) error {
	_, err := settle(options)
	return err
}

func settle(options []Option) (settings, error) {
	s := settings{damping: DefaultDamping, tolerance: DefaultTolerance}
	for _, option := range options {
		if option == nil {
			return s, fmt.Errorf("%w: an option is nil", ErrOption)
		}
		option(&s)
	}
	var problem string
	switch {
	case !(s.damping >= 0 && s.damping < 1):
		problem = fmt.Sprintf("the damping must be at least 0 and below 1, not %v", s.damping)
	case !(s.tolerance >= 0) || math.IsInf(s.tolerance, 0):
		problem = fmt.Sprintf("the tolerance must be finite and not negative, not %v", s.tolerance)
	case s.exactRounds && (s.capped || s.startByName != nil):
		problem = "an exact number of rounds goes with neither a cap on them nor a start"
	case s.exactRounds && s.maxRounds < 0:
		problem = fmt.Sprintf("the number of rounds must not be negative, not %d", s.maxRounds)
	case s.provesTop < 0:
		problem = fmt.Sprintf("the number of nodes whose order is to be proven must not be negative, not %d", s.provesTop)
	case s.exactRounds && s.provesTop > 0:
		problem = "an exact number of rounds does not go with proving an order"
	case s.capped && s.maxRounds < 1:
		problem = fmt.Sprintf("the cap on rounds must be at least 1, not %d", s.maxRounds)
	}
	if problem != "" {
		return s, fmt.Errorf("%w: %s", ErrOption, problem)
	}
	s.damping = math.Abs(s.damping) // -0 would make ranks of -0, which sort first
	if !s.capped && !s.exactRounds {
		s.maxRounds = enoughRounds(s.damping, s.tolerance)
	}
	return s, nil
}
