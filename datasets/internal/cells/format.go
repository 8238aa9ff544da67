package cells

import (
	"bytes"

	"github.com/rondo/rondo/datasets/internal/inputs"
	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/internal/input"
)

type format int

const (
	textFormat format = iota
	parquetFormat
	arrowFormat
)

// formatOf trusts a signature above a name.
func formatOf(file *input.File) (format, error) {
	head, extension := file.Head(), input.Extension(file.Name)
	switch {
	case inputs.IsParquet(head):
		return parquetFormat, nil
	case inputs.IsArrow(head), extension == ".arrow", extension == ".feather", extension == ".ipc":
		return arrowFormat, nil
	case extension == ".parquet":
		return parquetFormat, nil
	}
	// A binary file has a NUL, but the first cell of a text table may hold anything.
	named := extension == ".csv" || extension == ".tsv"
	if other := inputs.ForeignFormat(head, extension); other != "" && (!named || bytes.IndexByte(head, 0) >= 0) {
		return 0, rows.Fault("export the table as CSV or Parquet; or, if it is delimited text, name it .csv or .tsv",
			"this looks like %s, which is not read as rows", other)
	}
	return textFormat, inputs.CheckCompression(file.Name, head)
}
