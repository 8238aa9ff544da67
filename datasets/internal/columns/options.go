// Package columns chooses a table's source, target and weight, in the same way
// for every format, and turns the cells of typed columns into edges.
package columns

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/internal/input"
)

// Options are columns, by name or by number from 1.
type Options struct{ Source, Target, Weight string }

// Validate reports options that no table could satisfy.
func (o Options) Validate() error {
	flags := o.Flags()
	for i, f := range flags {
		switch n, err := strconv.Atoi(f.Value); {
		case f.Value == "":
			continue
		case f.IsNumber() && (err != nil || n < 1 || n > rows.MaxColumns):
			return fmt.Errorf("%s %s: columns are counted from 1 to %d", f.Name, input.Quote(f.Value), rows.MaxColumns)
		}
		for _, earlier := range flags[:i] {
			if earlier.Value == f.Value {
				return fmt.Errorf("%s and %s are the same column, %s", earlier.Name, f.Name, input.Quote(f.Value))
			}
		}
	}
	return nil
}

// A Flag is one of the options. Its Value is empty if it was not given.
type Flag struct{ Name, Value string }

// Flags returns the option for each role.
func (o Options) Flags() [3]Flag {
	return [3]Flag{{"--source", o.Source}, {"--target", o.Target}, {"--weight", o.Weight}}
}

// IsName says whether the flag gives a column's name.
func (f Flag) IsName() bool { return f.Value != "" && !f.IsNumber() }

// IsNumber says whether the flag gives a column's number.
func (f Flag) IsNumber() bool { return rows.IsInteger([]byte(f.Value)) }

// Find returns the column, counted from 0, or -1. A name in the same case is
// preferred to one in another.
func (f Flag) Find(names [][]byte) int {
	if !f.IsName() {
		n, _ := strconv.Atoi(f.Value) // 0 if the flag is not given
		return n - 1
	}
	found := -1
	for i, name := range names {
		if string(name) == f.Value {
			return i
		}
		if found < 0 && strings.EqualFold(string(name), f.Value) {
			found = i
		}
	}
	return found
}
