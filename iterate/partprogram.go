package iterate

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/rondo/rondo/graph"
)

// A PartProgram keeps a Value for each node, like a [VertexProgram], but sees a
// whole partition at a time, walks the neighbour lists itself, and works only
// where there is something to do. All four types may hold only numbers,
// booleans, and arrays and structs of them.
//
// In round 0, Step is called for every partition, with zero Values. In a later
// round it is called for those that have mail or active nodes, and the program
// ends when there are none. In a dense round it is called for all.
type PartProgram[Value, Message, Global, Tally any] struct {
	// Name appears in progress reports and errors.
	Name string
	// Lists are those that Step walks.
	Lists graph.Lists
	// Global is the first global value.
	Global Global
	// Settings are compared before a checkpoint is resumed.
	Settings Settings

	// Step runs on many goroutines at once.
	Step func(*Part[Value, Message, Global, Tally])
	// Drive, if set, reads the partitions' tallies, which are always in the same
	// order. That of a partition with no Step in the round is zero.
	Drive func(round int, global *Global, tallies []Tally) (stop bool)

	// Dense, if set, is asked about each round.
	Dense func(*Global) bool
	// Width is how many messages each node publishes in a dense round, for any
	// node to read. That is cheaper than mail when most edges would carry some.
	Width int
	// Reads, if set, names some of the Lists. It promises that Step reads in
	// [Part.Published] only the messages of its own part, and of the nodes in those
	// lists. A cluster then sends no others, and what stands in their place is undefined.
	Reads graph.Lists

	// ScratchPerLink makes [Part.Scratch] this many words long for each link that a
	// node may have in the Lists. Unlike room that Step adds, a budget counts it.
	ScratchPerLink int

	// Progress, if set, tells displays how far the program has come.
	Progress func(*Global) Progress
}

const maxWidth = 1 << 16

// Run runs the program on a graph. A panic in its functions becomes an error.
func (p PartProgram[V, M, G, T]) Run(ctx context.Context, g *graph.Graph, on Executor) (Result[V, G], error) {
	if err := p.validate(g); err != nil {
		return Result[V, G]{}, fmt.Errorf("part program %s: %w", p.Name, err)
	}
	job := newPartJob(p, g, threadsOf(on))
	described, err := job.describe(ctx)
	if err != nil {
		return Result[V, G]{}, err
	}
	outcome, err := orLocal(on).Execute(ctx, described)
	if err != nil {
		return Result[V, G]{}, err
	}
	return Result[V, G]{Values: job.results(), Global: *view[G](outcome.Global), Rounds: outcome.Rounds}, nil
}

func (p PartProgram[V, M, G, T]) validate(g *graph.Graph) error {
	switch {
	case g == nil:
		return errors.New("the graph is nil")
	case p.Step == nil:
		return errors.New("it needs a Step")
	case p.Width < 0 || p.Width > maxWidth:
		return fmt.Errorf("the Width must be from 0 to %d, not %d", maxWidth, p.Width)
	case p.Width > 0 && p.Dense == nil:
		return errors.New("it has a Width, but no Dense to say when it publishes")
	case p.Reads&^p.Lists != 0:
		return errors.New("its Reads name lists that its Lists do not")
	}
	return errors.Join(checkFlat(reflect.TypeFor[V]()), checkFlat(reflect.TypeFor[M]()), checkFlat(reflect.TypeFor[G]()), checkFlat(reflect.TypeFor[T]()))
}
