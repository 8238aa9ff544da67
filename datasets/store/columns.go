package store

import (
	"github.com/apache/arrow/go/v15/arrow"

	"github.com/rondo/rondo/internal/tile"
)

// A nodeColumn describes a file of one value for each node.
type nodeColumn struct {
	Name string     `json:"name"`
	Kind columnKind `json:"kind"`
}

type columnKind string

const (
	textKind    columnKind = "text"
	integerKind columnKind = "integer"
)

func columnRecord(c tile.Column) (nodeColumn, arrow.Record) {
	if c.Starts != nil {
		return nodeColumn{c.Name, textKind}, textRecord(c.Name, c.Starts, c.Text)
	}
	return nodeColumn{c.Name, integerKind}, integerRecord(c.Name, c.Integers)
}

func mapColumn(described nodeColumn, nodes int, buffers [][]byte) (c tile.Column, err error) {
	switch c.Name = described.Name; described.Kind {
	case textKind:
		c.Starts, c.Text, err = mapText(nodes, buffers)
	case integerKind:
		c.Integers, err = mapIntegers(nodes, buffers)
	default:
		err = errLayout
	}
	return c, err
}

func textRecord(title string, starts []int64, text []byte) arrow.Record {
	return record([]string{title}, column(arrow.BinaryTypes.LargeBinary, len(starts)-1, nil, view[byte](starts), text))
}

func integerRecord(title string, integers []int64) arrow.Record {
	return record([]string{title}, column(arrow.PrimitiveTypes.Int64, len(integers), nil, view[byte](integers)))
}

func mapText(rows int, buffers [][]byte) (starts []int64, text []byte, err error) {
	if len(buffers) != 3 || !cuts(view[int64](buffers[1]), rows, int64(len(buffers[2]))) {
		return nil, nil, errLayout
	}
	starts = view[int64](buffers[1])[:rows+1]
	return starts, buffers[2][:starts[rows]], nil
}

func mapIntegers(rows int, buffers [][]byte) ([]int64, error) {
	if len(buffers) != 2 || len(buffers[1])/8 < rows {
		return nil, errLayout
	}
	return view[int64](buffers[1])[:rows], nil
}
