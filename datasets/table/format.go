package table

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/rondo/rondo/internal/output"
)

// A Format is a way to write a table, named by its usual extension. A text
// format may be followed by ".gz" or ".zst", as in CSV + ".gz".
type Format string

// The formats.
const (
	TSV       Format = "tsv"
	CSV       Format = "csv"
	JSONLines Format = "jsonl"
	Parquet   Format = "parquet"
	Arrow     Format = "arrow" // the IPC file format, also known as Feather
	// Aligned is for a person at a terminal. Numbers are rounded, and
	// characters that do not print are escaped.
	Aligned Format = "aligned"
)

// FormatOf returns the format that the end of a file's name asks for, in any
// letter case, or else TSV. It may be one that fails [Format.Check].
func FormatOf(path string) Format {
	compression, format := output.Compression(path), TSV
	switch ending := strings.TrimPrefix(strings.ToLower(filepath.Ext(path[:len(path)-len(compression)])), "."); ending {
	case "csv":
		format = CSV
	case "jsonl", "ndjson":
		format = JSONLines
	case "parquet":
		format = Parquet
	case "arrow", "feather", "ipc":
		format = Arrow
	default:
		if Format(ending).refusal() != nil {
			format = Format(ending)
		}
	}
	return format + Format(compression)
}

// Check returns an error if no table can be written in the format.
func (f Format) Check() error {
	switch plain := f.plain(); plain {
	case TSV, CSV, JSONLines, Aligned:
		return nil
	case Parquet, Arrow:
		if f != plain {
			return fmt.Errorf("other tools cannot open a .%s file; leave out %s, which is for TSV, CSV and JSON Lines", f, f[len(plain):])
		}
		return nil
	}
	return cmp.Or(f.plain().refusal(), fmt.Errorf("there is no table format %q", string(f)))
}

// refusal is for the well-known formats that are not written, since TSV under their names would not load.
func (f Format) refusal() error {
	switch f {
	case "bz2", "zstd", "xz", "lz4", "zip", "7z":
		return fmt.Errorf(".%s files cannot be written; give .gz or .zst", f)
	case "npy", "npz":
		return fmt.Errorf(".%s files cannot be written; give .tsv, .csv, .parquet or .arrow", f)
	case "json":
		return fmt.Errorf("%w as .json; give .jsonl, for one JSON object a line", output.ErrMisnamedTable)
	case "xlsx", "xls":
		return fmt.Errorf("%w as .%s; give .csv, which spreadsheets open", output.ErrMisnamedTable, f)
	case "rondo":
		return fmt.Errorf("%w as .rondo; give .tsv, or make a graph's store with rondo convert", output.ErrMisnamedTable)
	}
	return nil
}

// plain drops the compression.
func (f Format) plain() Format { return f[:len(f)-len(output.Compression(string(f)))] }

// open expects a format that has passed Check.
func (f Format) open(w io.Writer, t Table) (encoder, error) {
	switch f.plain() {
	case TSV:
		return newSeparated(w, t, tsv())
	case CSV:
		return newSeparated(w, t, csv())
	case JSONLines:
		return newJSONLines(w, t)
	case Parquet:
		return newParquet(w, t), nil
	case Arrow:
		return newArrow(w, t.Columns)
	default:
		return newAligned(w, t.Columns), nil
	}
}
