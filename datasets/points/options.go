package points

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rondo/rondo/datasets/delimited"
	"github.com/rondo/rondo/datasets/internal/inputs"
	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/input"
)

// ErrOption is wrapped by the error for options that make no sense, alone or
// for the input's format. It is the same as that of the package datasets.
var ErrOption = rows.ErrOption

// Options say how files become points. The zero value takes all columns, and
// guesses the rest. Errors name each field by its flag.
type Options struct {
	hidden //lint:ignore U1000 seam.Of reaches it.

	// Columns are names, numbers from 1, and ranges such as "1-4". What could
	// be a name in the header is that.
	Columns []string
	// Format is one of the [Formats]. Without it, each file's content or name decides.
	Format string
	// Header, Delimiter and Encoding are for text: see [delimited.Options].
	Header              delimited.Header
	Delimiter, Encoding string

	// Threads is the most threads to use; 0 means all cores.
	Threads int
	// Budget sends the points that do not fit to a temporary file. Its NodeBytes
	// are for each point.
	Budget graph.Budget
	// Progress, unless nil, is told how many stored bytes have been read. The
	// total is 0 if it is not known. Calls do not overlap.
	Progress func(bytes, total int64)
}

const textFormat, npyFormat, parquetFormat, arrowFormat = "text", "npy", "parquet", "arrow"

// Formats returns the values of [Options.Format].
func Formats() []string { return []string{textFormat, npyFormat, parquetFormat, arrowFormat} }

// formatNamed also knows the other names that people give the formats. It returns "" for any else.
func formatNamed(name string) string {
	switch name = strings.ToLower(name); name {
	case textFormat, "csv", "tsv", "delimited":
		return textFormat
	case npyFormat, "numpy":
		return npyFormat
	case arrowFormat, "feather", "ipc":
		return arrowFormat
	case parquetFormat:
		return parquetFormat
	}
	return ""
}

func (o Options) validate() error {
	err := delimited.Options{Header: o.Header, Delimiter: o.Delimiter, Encoding: o.Encoding}.Validate()
	switch {
	case o.Format != "" && formatNamed(o.Format) == "":
		err = fmt.Errorf("--format %s: give one of %s", input.Quote(o.Format), strings.Join(Formats(), ", "))
	case slices.ContainsFunc(o.Columns, func(item string) bool { return strings.TrimSpace(item) == "" }):
		err = errors.New("--columns has an empty entry")
	case err == nil:
		return nil
	}
	return fmt.Errorf("%w: %w", ErrOption, err)
}

// guessFormat trusts a signature above a name.
func guessFormat(file *input.File) (string, error) {
	head, extension := file.Head(), input.Extension(file.Name)
	named := formatNamed(strings.TrimPrefix(extension, "."))
	switch other := inputs.ForeignFormat(head, extension); {
	case strings.HasPrefix(string(head), npyMagic):
		return npyFormat, nil
	case inputs.IsParquet(head):
		return parquetFormat, nil
	case inputs.IsArrow(head):
		return arrowFormat, nil
	case isNpz(head):
		return "", errNpz()
	case named != "" && named != textFormat:
		return named, nil
	case other != "":
		return "", rows.Fault("export the points as CSV, .npy or Parquet; or, if this is delimited text, give --format text",
			"this looks like %s, which is not read as points", other)
	}
	return textFormat, inputs.CheckCompression(file.Name, head)
}
