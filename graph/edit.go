package graph

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/rondo/rondo/internal/numeric"
	"github.com/rondo/rondo/internal/tile"
)

// An Edit adds an edge or, with Remove, takes away all edges from its source to its target.
// In a graph without weights, the Weight must be 0 or 1, and counts as 1.
type Edit struct {
	Edge
	Remove bool
}

// An EditError says which edit could not be made.
type EditError struct {
	Index int
	Err   error
}

func (e *EditError) Error() string { return fmt.Sprintf("edit %d: %v", e.Index, e.Err) }
func (e *EditError) Unwrap() error { return e.Err }

var errOnDemand = errors.New("this needs the whole graph, which was opened on demand")

// Edited returns g as it would be if the edits had been made, in order, to what it was
// built from: the [Rules] apply to them. All nodes stay, with their numbers. The two
// graphs share what has not changed, so a few edits take little time or memory; but
// with weights, they take a pass over the edges.
//
// A job's float sums may differ in their last digits from those on a graph that is built anew.
func (g *Graph) Edited(ctx context.Context, edits []Edit) (*Graph, error) {
	if tile.Of(g).OnDemand() {
		return nil, errOnDemand
	}
	e := &editor{Graph: new(Graph), edits: edits, byTarget: map[int][]directedEdit{}, gained: map[int]int{}}
	set := tile.Of(e.Graph)
	tile.Of(g).Copy(set)
	for index := 0; index < len(edits) && e.fault == nil; index++ {
		e.direct(index)
	}
	var slicer tile.Slicer
	rewritten := map[*tile.Tile]bool{}
	for target := range e.byTarget {
		if t, _ := set.Locate(target); !rewritten[t] && ctx.Err() == nil {
			rewritten[t] = true
			set.Rewrite(t, &slicer, e.apply)
		}
	}
	if e.fault != nil {
		return nil, e.fault
	}
	e.weighSources(ctx)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return e.Graph, nil
}

type editor struct {
	*Graph
	edits    []Edit
	byTarget map[int][]directedEdit
	// gained has the change in each source's number of edges.
	gained map[int]int
	fault  *EditError
}

type directedEdit struct{ index, source int }

func (e *editor) fail(index int, format string, args ...any) {
	if e.fault == nil || index < e.fault.Index {
		e.fault = &EditError{index, fmt.Errorf(format, args...)}
	}
}

// direct checks an edit, and applies the rules to it.
func (e *editor) direct(index int) {
	edit, rules := e.edits[index], e.Rules()
	source, target := edit.Source, edit.Target
	if rules.Reverse {
		source, target = target, source
	}
	switch err := CheckWeight(edit.Weight); {
	case min(source, target) < 0 || max(source, target) >= e.Nodes():
		e.fail(index, "%w %d or %d", ErrNoNode, edit.Source, edit.Target)
	case err != nil:
		e.fail(index, "%w", err)
	case !e.Weighted() && edit.Weight != 0 && edit.Weight != 1:
		e.fail(index, "the edge has the weight %v, but the graph has no weights", edit.Weight)
	case source == target && rules.DropSelfLoops && !edit.Remove:
	default:
		if e.byTarget[target] = append(e.byTarget[target], directedEdit{index, source}); rules.Undirected && source != target {
			e.byTarget[source] = append(e.byTarget[source], directedEdit{index, target})
		}
	}
}

// apply makes the edits to one node's in-links.
func (e *editor) apply(target int, list []tile.Entry) []tile.Entry {
	if e.byTarget[target] == nil {
		return list
	}
	bySource := map[uint32][]tile.Entry{}
	for _, entry := range list {
		bySource[entry.Source] = append(bySource[entry.Source], entry)
	}
	for _, d := range e.byTarget[target] {
		edit, source := e.edits[d.index], uint32(d.source)
		old := bySource[source]
		switch {
		case edit.Remove && len(old) == 0:
			e.fail(d.index, "there is no link from %q to %q to remove", e.Name(edit.Source), e.Name(edit.Target))
		case edit.Remove:
			delete(bySource, source)
		case len(old) > 0 && e.Rules().MergeDuplicates:
			old[0].Weight += edit.Weight
		default:
			bySource[source] = append(old, tile.Entry{Source: source, Weight: edit.Weight})
		}
		e.gained[d.source] += len(bySource[source]) - len(old)
	}
	return slices.Concat(slices.Collect(maps.Values(bySource))...)
}

// weighSources adds weights up anew, since taking a large one away would leave only its rounding error.
func (e *editor) weighSources(ctx context.Context) {
	set, sums := tile.Of(e.Graph), map[int]*numeric.Sum{}
	var summed []bool
	for source := range e.gained {
		if lost := e.LostWeight(source); e.Weighted() || lost > 0 {
			if summed == nil {
				summed = make([]bool, e.Nodes())
			}
			summed[source], sums[source] = true, new(numeric.Sum)
			sums[source].Add(lost)
		}
	}
	if summed != nil {
		for edge := range e.All() {
			if summed[edge.Source] {
				if sums[edge.Source].Add(edge.Weight); ctx.Err() != nil {
					return
				}
			}
		}
	}
	copied := map[*tile.Tile]bool{}
	for source, gained := range e.gained {
		t, i := set.Locate(source)
		if !copied[t] {
			copied[t], t.OutWeight = true, slices.Clone(t.OutWeight)
		}
		if t.OutWeight[i] += float64(gained); sums[source] != nil {
			t.OutWeight[i] = sums[source].Value()
		}
	}
}
