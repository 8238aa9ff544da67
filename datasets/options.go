package datasets

import (
	"errors"
	"fmt"

	"github.com/rondo/rondo/datasets/delimited"
	"github.com/rondo/rondo/graph"
)

// ErrOption is wrapped by the error for options that make no sense, alone or
// for the input's format.
var ErrOption = errors.New("bad option")

// Options say how files become a graph. The zero value guesses what it can,
// and keeps the edges as they are. Errors name each field by its flag.
type Options struct {
	// Source, Target and Weight are columns, by name or by number from 1.
	// Without Weight, the edges have no weights.
	Source, Target, Weight string
	// Header, Delimiter and Encoding are for text: see [delimited.Options].
	Header              delimited.Header
	Delimiter, Encoding string

	Rules graph.Rules
	// Nodes is the path of a list of further nodes, one name a line.
	Nodes string

	// Threads is the most threads to use; 0 means all cores.
	Threads int
	// Progress, unless nil, is told how far the work has come. Calls do not overlap.
	Progress func(Progress)
}

// Progress is the state of one step, such as "reading".
type Progress struct {
	Step         string
	Bytes, Total int64 // Total is 0 if it is not known
}

func (o Options) text() delimited.Options {
	return delimited.Options{Source: o.Source, Target: o.Target, Weight: o.Weight, Header: o.Header, Delimiter: o.Delimiter, Encoding: o.Encoding}
}

func (o Options) validate() error {
	if err := o.text().Validate(); err != nil {
		return fmt.Errorf("%w: %w", ErrOption, err)
	}
	return nil
}
