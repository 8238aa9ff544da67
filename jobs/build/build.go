package build

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/rondo/rondo/datasets"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/paged"
	"github.com/rondo/rondo/internal/seam"
	"github.com/rondo/rondo/internal/segment"
	"github.com/rondo/rondo/internal/tile"
	"github.com/rondo/rondo/iterate"
	"github.com/rondo/rondo/runtime"
)

// Open is [datasets.Open] within the options' Budget, for input of any size.
func Open(ctx context.Context, path string, o datasets.Options) (*graph.Graph, error) {
	o.Overflow = Overflow(nil)
	return datasets.Open(ctx, path, o)
}

// Overflow returns the jobs, for [graph.Builder.Limit] and for the options of
// datasets and crawls. Unless it is nil, observe is given their events.
func Overflow(observe func(runtime.Event)) graph.Overflow {
	return seam.Hide[segment.Overflow](overflow{observe, sizesFor})
}

type overflow struct {
	observe func(runtime.Event)
	sizes   func(memory int64) sizes
}

func (o overflow) SegmentBytes(b graph.Budget) int64 { return o.sizes(b.Memory).segment }

// A builder is one graph's way from segments to tiles.
type builder struct {
	*segment.Pile
	sizes
	set     *tile.Set
	observe func(runtime.Event)

	// numbers takes each segment's nodes to the graph's.
	numbers []numberMap
	names   segment.Names
}

func (o overflow) Finish(ctx context.Context, pile *segment.Pile, set *tile.Set) error {
	b := &builder{Pile: pile, sizes: o.sizes(pile.Budget.Memory), set: set, observe: o.observe}
	if err := b.numberNodes(ctx); err != nil {
		return err
	}
	set.Shape = tile.ShapeOf(b.names.Count)
	edges, err := b.countEdges(ctx)
	if err != nil {
		return err
	}
	// Refusing only now gives a figure that covers all that is to come.
	if err := b.admit(set.Nodes, slices.Max(edges)); err != nil {
		return err
	}
	d, err := b.dealEdges(ctx, edges)
	if err != nil {
		return err
	}
	defer d.file.Close()
	losses, err := b.sortNotes(ctx, segment.Topic{Kind: segment.LostWeight})
	if err != nil {
		return err
	}
	if err := b.writeTiles(ctx, d, losses); err != nil {
		return err
	}
	b.release()
	defer b.release()
	return b.writeTables(ctx)
}

func (b *builder) release() { segment.Release(b.own) }

// executor runs only as many tasks at once as have room for some bytes each.
func (b *builder) executor(bytesEach int64) iterate.Executor {
	return iterate.Local{Threads: b.threadsFor(bytesEach), Memory: b.shuffle, Temp: runtime.Folder(b.Budget.Temp), Observe: b.observe}
}

func (b *builder) threadsFor(bytesEach int64) int {
	return int(max(1, min(int64(b.Threads), b.own/max(1, bytesEach))))
}

// admit refuses a graph whose nodes, or whose fullest tile, leave too little room.
func (b *builder) admit(nodes int, tileEdges int64) error {
	need := &paged.MemoryError{What: fmt.Sprint(nodes, " nodes"), Least: max(leastMemory, b.completingBytes(nodes, tileEdges))}
	if job, short := errors.AsType[*paged.MemoryError](paged.Admit(b.Budget, nodes, "nodes")); short {
		need.Least = max(need.Least, job.Least)
	}
	if least := ownShare * b.listingBytes(tileEdges); least > need.Least {
		need = &paged.MemoryError{What: fmt.Sprintf("the %d links that lead to one tile of nodes", tileEdges), Least: least}
	}
	if need.Least > b.Budget.Memory {
		return need
	}
	return nil
}

// A pool lends rooms to tasks. Unlike a sync.Pool, it keeps no more than were in use at once.
type pool[T any] chan *T

func (p pool[T]) get() *T {
	select {
	case room := <-p:
		return room
	default:
		return new(T)
	}
}

// resize returns n elements with any contents, in the room of s if it fits.
func resize[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n)
	}
	return s[:n]
}
