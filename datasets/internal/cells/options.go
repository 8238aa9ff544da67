// Package cells reads chosen columns of a table, row by row, alike from
// delimited text, Parquet and Arrow. It knows nothing of what the rows become.
package cells

import (
	"errors"
	"fmt"

	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/internal/input"
)

// NoHeader is the Header of a file whose every line is a row.
const NoHeader = -1

// Options settle what would be guessed about text. The package records
// describes them, and messages call them by their names there.
type Options struct {
	Delimiter, Encoding, Decimal string
	Header                       int
	Quoted, Unquoted, Ragged     bool
}

// Validate reports options that no file could satisfy.
func (o Options) Validate(wants []Want) error {
	delimiter, err := rows.ParseDelimiter(o.Delimiter)
	if err != nil {
		return errors.New(optionNames().Replace(err.Error()))
	}
	if _, err := rows.Encoding(o.Encoding); err != nil {
		return fmt.Errorf("in Options.Encoding: %w", err)
	}
	switch {
	case o.Decimal != "" && o.Decimal != "." && o.Decimal != ",":
		return fmt.Errorf(`the decimal mark in Options.Decimal is "." or ",", not %s`, input.Quote(o.Decimal))
	case o.Header < NoHeader:
		return fmt.Errorf("the line in Options.Header is counted from 1, so it cannot be %d", o.Header)
	case o.Header == NoHeader && hasNames(wants):
		return errors.New("with NoHeader, columns have only numbers: give each field a tag such as `column:\"1\"`")
	case o.Unquoted && (o.Quoted || delimiter == rows.Blanks):
		return errors.New("neither Options.Quoted nor a Delimiter of spaces goes with Options.Unquoted")
	}
	return nil
}
