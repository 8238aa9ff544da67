package rows

import (
	"errors"
	"fmt"

	"github.com/rondo/rondo/internal/input"
)

// Numbered is the rest of a file whose format gives each edge as two integers
// and perhaps more, parted by blanks, among comments that start with %. Given
// one as its reader, delimited.ReadEdges follows it and guesses nothing.
type Numbered struct {
	*Reader
	// Weight is the column of weights, counted from 1, or 0.
	Weight int
	// Ragged lines may differ in their number of columns.
	Ragged bool
	// Undirected says that the format defines an undirected graph. The mirroring is left to the caller.
	Undirected bool
	// Prefixes go before the numbers of sources and of targets.
	Prefixes [2]string
	// Check, unless nil, sees all ends as source, target, source, target and so
	// on, from several goroutines. It may see an edge twice.
	Check func(ends []int64) error
}

// ErrOption is wrapped by the error for an option that a format has no use for.
var ErrOption = errors.New("bad option")

// BadOption describes such an option for the file name.
func BadOption(name, fix, format string, args ...any) error {
	return &input.Error{File: name, Err: fmt.Errorf("%w: %s", ErrOption, fmt.Sprintf(format, args...)), Fix: fix}
}

// RefuseLayout refuses the options that a format of Numbered edges fixes.
func RefuseLayout(name, format, source, target, delimiter string, header bool) error {
	switch {
	case source != "" || target != "":
		return BadOption(name, "leave them out; --reverse turns the edges round", "--source and --target do not apply to %s", format)
	case delimiter != "":
		return BadOption(name, "leave it out", "--delimiter does not apply to %s", format)
	case header:
		return BadOption(name, "leave it out", "--header does not apply to %s", format)
	}
	return nil
}
