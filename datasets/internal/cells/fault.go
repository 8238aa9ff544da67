package cells

import (
	"errors"
	"fmt"
	"strings"

	"github.com/rondo/rondo/datasets/internal/columns"
	"github.com/rondo/rondo/internal/input"
)

// optionNames rewords the remedies of the readers that the commands share.
func optionNames() *strings.Replacer {
	return strings.NewReplacer("--encoding", "Options.Encoding", "--delimiter", "Options.Delimiter",
		"give the right --format", "if it is text, give it another extension")
}

// locate makes err, which stops the reading of a file, fit to return.
func locate(name string, err error) error {
	err = columns.Locate(name, err)
	if fault := new(input.Error); errors.As(err, &fault) {
		fault.Fix = optionNames().Replace(fault.Fix)
	}
	return err
}

// badRow words a fault as an [input.Error] does, but with no place.
func badRow(prefix, guessed string, err error) error {
	fault := &input.Error{Err: err}
	errors.As(err, &fault)
	err = fmt.Errorf("%s%w\n  read as: %s", prefix, fault.Err, guessed)
	if fault.Fix != "" {
		err = fmt.Errorf("%w\n  to mend: %s", err, optionNames().Replace(fault.Fix))
	}
	return err
}
