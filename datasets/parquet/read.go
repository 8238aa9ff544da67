package parquet

import (
	"context"
	"io"

	"github.com/rondo/rondo/datasets/internal/columns"
	"github.com/rondo/rondo/datasets/internal/parquetfile"
	"github.com/rondo/rondo/graph"
)

// Options overrides what would be guessed. The zero value guesses everything.
type Options struct {
	// Source, Target and Weight are columns, by name or by number from 1.
	// Without Weight, the edges have no weights.
	Source, Target, Weight string
}

// Summary says what ReadEdges made of a file.
type Summary struct {
	Edges   int64
	Guessed string // the columns, in words
}

// ReadEdges adds one edge to b for each row of the file in the first size
// bytes of r, on b's threads. Messages call the file name. After an error, b
// holds some of the edges and should be dropped.
func ReadEdges(ctx context.Context, b *graph.Builder, name string, r io.ReaderAt, size int64, o Options) (Summary, error) {
	if err := columns.Options(o).Validate(); err != nil {
		return Summary{}, err
	}
	edges, guessed, err := parquetfile.Read(ctx, r, size, columns.Edges(columns.Options(o), b.Threads, b.NewBatch))
	return Summary{edges, guessed}, columns.Locate(name, err)
}
