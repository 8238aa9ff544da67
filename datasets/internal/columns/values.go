package columns

import (
	"fmt"
	"math"

	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/internal/input"
)

// OfValues chooses the column node, and for its values the column rank or else
// the only other one. Without another, value is -1.
func OfValues(names [][]byte) (node, value int, err error) {
	node, value = Flag{Value: "node"}.Find(names), Flag{Value: "rank"}.Find(names)
	switch {
	case node < 0:
		err = rows.Fault("give an earlier result, or call the column of names node", `%s has no column "node"`, DescribeTable(names))
	case value < 0 && len(names) == 2:
		value = 1 - node
	case value < 0 && len(names) > 2:
		err = rows.Fault("call it rank, or drop the others", "%s does not say which column holds the values", DescribeTable(names))
	}
	return node, value, err
}

// CheckValue refuses what cannot be a rank or the weight of a seed.
func CheckValue(value float64) error {
	if value < 0 || math.IsNaN(value) || math.IsInf(value, 0) {
		return fmt.Errorf("the value %v must be finite and not negative", value)
	}
	return nil
}

// Values calls each with the name and any value of every row, in order.
func Values(each func(name string, value float64, given bool) error) Chooser {
	return func(_ string, table []Column) (*Layout, error) {
		node, value, err := OfValues(NamesOf(table))
		if err != nil {
			return nil, err
		}
		l := &Layout{workers: make([]worker, 1)}
		for i, at := range []int{node, value} {
			if at < 0 {
				continue
			}
			if holds := table[at].misfit([]int{Source, Weight}[i]); holds != "" {
				return nil, rows.Fault("give a column of names, and one of numbers", "the column %s holds %s", input.Quote(table[at].Name), holds)
			}
			l.Columns, l.types = append(l.Columns, at), append(l.types, table[at].Type)
		}
		l.null = func(i int) *input.Error {
			return &input.Error{Err: fmt.Errorf("the %s is null", []string{"node", "value"}[i])}
		}
		l.newUse = func() use { return lister{l.types, each}.list }
		return l, nil
	}
}

type lister struct {
	types []Type
	each  func(name string, value float64, given bool) error
}

func (l lister) list(cells []Vector, rows int) (badRow int, fault *input.Error) {
	for row := range rows {
		name, err := l.types[0].name(nil, cells[0].At(row))
		if err != nil {
			return row, &input.Error{Err: fmt.Errorf("the node %w", err)}
		}
		value, given := 0.0, len(cells) > 1
		if given {
			value = l.types[1].Number(cells[1].At(row))
		}
		if err = CheckValue(value); err == nil {
			err = l.each(string(name), value, given)
		}
		if err != nil {
			return row, &input.Error{Err: err}
		}
	}
	return rows, nil
}
