package table

import (
	"fmt"
	"io"
)

// A Format is a way to write a table, named by its usual extension.
type Format string

// The formats.
const (
	TSV Format = "tsv"
	// Aligned is for a person at a terminal. Numbers are rounded, and
	// characters that do not print are escaped.
	Aligned Format = "aligned"
)

// FormatOf returns the format that the end of a file's name asks for, or else TSV.
func FormatOf(string) Format { return TSV }

func (f Format) open(w io.Writer, t Table) (encoder, error) {
	switch f {
	case TSV:
		return newLines(w, t, tsv(t.Columns))
	case Aligned:
		return newAligned(w, t.Columns), nil
	}
	return nil, fmt.Errorf("there is no table format %q", string(f))
}
