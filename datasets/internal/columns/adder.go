package columns

import (
	"context"
	"errors"
	"fmt"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/input"
)

// A Cursor steps through the cells of one column.
type Cursor interface {
	// Next appends exactly n cells to v, or those before a null and returns [ErrNull].
	Next(v *Vector, n int) error
}

// ErrNull is how a [Cursor] stops at a null.
var ErrNull = errors.New("a null")

// A Sink takes edges, as a [graph.Batch] does.
type Sink interface {
	Add(source, target []byte)
	AddWeighted(source, target []byte, weight float64)
	AddIDs(ends []int64, weights []float64)
}

// An Adder makes edges of rows, for one goroutine.
type Adder struct {
	layout  *Layout
	sink    Sink
	cells   [3]Vector
	ends    []int64
	weights []float64 // nil if there are none
	room    [2][96]byte
}

// stepRows is few enough for the cells to stay in the cache.
const stepRows = 2048

// NewAdder returns an Adder that adds to sink.
func (l *Layout) NewAdder(sink Sink) *Adder {
	a := &Adder{layout: l, sink: sink, ends: make([]int64, 2*stepRows)}
	for role, t := range l.types {
		a.cells[role].Width = t.Width
	}
	return a
}

// Add reads the rows from first up to end, counted from 0, with a cursor at
// first for each of the layout's columns. Its error is about the first bad row.
func (a *Adder) Add(ctx context.Context, first, end int64, cursors []Cursor) error {
	for ; first < end; first += stepRows {
		if err := ctx.Err(); err != nil {
			return err
		}
		step := int(min(stepRows, end-first))
		good, fault := step, (*input.Error)(nil)
		for role, cursor := range cursors {
			v := &a.cells[role]
			v.Reset()
			if err := cursor.Next(v, step); err != nil && !errors.Is(err, ErrNull) {
				return err
			}
			if v.Len() < good {
				good, fault = v.Len(), badCell(role, "the %s is null", roleName(role))
			}
		}
		if row, bad := a.weigh(good); bad != nil {
			good, fault = row, bad
		}
		if row, bad := a.addEdges(good); bad != nil {
			good, fault = row, bad
		}
		if fault != nil {
			fault.Err, fault.Guessed = fmt.Errorf("row %d: %w", first+int64(good)+1, fault.Err), a.layout.Guessed
			return fault
		}
	}
	return nil
}

func badCell(role int, format string, args ...any) *input.Error {
	return &input.Error{Err: fmt.Errorf(format, args...), Fix: "mend or drop such rows, or give another column with --" + roleName(role)}
}

func (a *Adder) weigh(rows int) (badRow int, fault *input.Error) {
	if len(a.layout.types) <= Weight {
		return 0, nil
	}
	a.weights = a.weights[:0]
	for row := range rows {
		weight := a.layout.types[Weight].number(a.cells[Weight].At(row))
		if err := graph.CheckWeight(weight); err != nil {
			return row, badCell(Weight, "%w", err)
		}
		a.weights = append(a.weights, weight)
	}
	return 0, nil
}

func (a *Adder) addEdges(rows int) (badRow int, fault *input.Error) {
	types := a.layout.types
	if types[Source].putIDs(a.ends, &a.cells[Source]) && types[Target].putIDs(a.ends[1:], &a.cells[Target]) {
		a.sink.AddIDs(a.ends[:2*rows], a.weights)
		return 0, nil
	}
	for row := range rows {
		var names [2][]byte
		for end := range names {
			var err error
			if names[end], err = types[end].name(a.room[end][:0], a.cells[end].At(row)); err != nil {
				return row, badCell(end, "the %s %w", roleName(end), err)
			}
			if len(names[end]) == 0 {
				return row, badCell(end, "the %s is empty", roleName(end))
			}
		}
		if a.weights != nil {
			a.sink.AddWeighted(names[Source], names[Target], a.weights[row])
		} else {
			a.sink.Add(names[Source], names[Target])
		}
	}
	return 0, nil
}
