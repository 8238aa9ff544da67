package columns

import (
	"fmt"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/parallel"
)

// A Sink takes edges, as a [graph.Batch] does.
type Sink interface {
	Add(source, target []byte)
	AddWeighted(source, target []byte, weight float64)
	AddIDs(ends []int64, weights []float64)
}

// Edges makes an edge of each row. Each thread has a sink of its own.
func Edges[S Sink](o Options, threads int, newSink func() S) Chooser {
	return func(format string, table []Column) (*Layout, error) {
		l, err := ofTyped(format, table, o)
		if err != nil {
			return nil, err
		}
		l.workers = make([]worker, parallel.Threads(threads))
		l.null = func(role int) *input.Error { return badCell(role, "the %s is null", roleName(role)) }
		l.newUse = func() use { return (&adder{types: l.types, sink: newSink(), ends: make([]int64, 2*stepRows)}).add }
		return l, nil
	}
}

type adder struct {
	types   []Type
	sink    Sink
	ends    []int64
	weights []float64 // nil if there are none
	room    [2][96]byte
}

func badCell(role int, format string, args ...any) *input.Error {
	return &input.Error{Err: fmt.Errorf(format, args...), Fix: "mend or drop such rows, or give another column with --" + roleName(role)}
}

func (a *adder) add(cells []Vector, rows int) (badRow int, fault *input.Error) {
	a.weights = a.weights[:0]
	for row := 0; row < rows && len(cells) > Weight; row++ {
		weight := a.types[Weight].Number(cells[Weight].At(row))
		if err := graph.CheckWeight(weight); err != nil {
			rows, fault = row, badCell(Weight, "%w", err)
			break
		}
		a.weights = append(a.weights, weight)
	}
	if a.types[Source].putIDs(a.ends, &cells[Source]) && a.types[Target].putIDs(a.ends[1:], &cells[Target]) {
		a.sink.AddIDs(a.ends[:2*rows], a.weights)
		return rows, fault
	}
	for row := range rows {
		var names [2][]byte
		for end := range names {
			var err error
			if names[end], err = a.types[end].name(a.room[end][:0], cells[end].At(row)); err != nil {
				return row, badCell(end, "the %s %w", roleName(end), err)
			}
		}
		if a.weights != nil {
			a.sink.AddWeighted(names[Source], names[Target], a.weights[row])
		} else {
			a.sink.Add(names[Source], names[Target])
		}
	}
	return rows, fault
}
