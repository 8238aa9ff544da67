package datasets

import (
	"bytes"
	"context"
	"io"

	"github.com/rondo/rondo/datasets/delimited"
	"github.com/rondo/rondo/datasets/internal/arrowfile"
	"github.com/rondo/rondo/datasets/internal/columns"
	"github.com/rondo/rondo/datasets/internal/inputs"
	"github.com/rondo/rondo/datasets/internal/parquetfile"
	"github.com/rondo/rondo/internal/input"
)

// ReadValues is [delimited.ReadValues] for every format that a result is
// written in. The first bytes of r, which is not compressed, pick the format.
//
// In Parquet, Arrow and JSON Lines, the names are the column node, and the
// values are the column rank or else the only other one. Encoding and known
// serve text alone. A Parquet or Arrow file is held in memory. An error from
// each is returned with the file and the row.
func ReadValues(ctx context.Context, name string, r io.Reader, encoding string,
	known func(name string) bool, each func(name string, value float64, given bool) error,
) error {
	head, err := io.ReadAll(io.LimitReader(r, input.HeadBytes))
	r = io.MultiReader(bytes.NewReader(head), r)
	switch {
	case err != nil:
		return columns.Locate(name, err)
	case inputs.IsParquet(head):
		file, err := io.ReadAll(r)
		if err == nil {
			_, _, err = parquetfile.Read(ctx, bytes.NewReader(file), int64(len(file)), columns.Values(each))
		}
		return columns.Locate(name, err)
	case inputs.IsArrow(head):
		_, _, err = arrowfile.Read(ctx, r, columns.Values(each))
		return columns.Locate(name, err)
	case startsJSON(head, known):
		return columns.Locate(name, readJSONValues(ctx, r, each))
	}
	return delimited.ReadValues(ctx, name, r, delimited.Options{Encoding: encoding}, known, each)
}
