package arrow

import (
	"context"
	"io"

	"github.com/rondo/rondo/datasets/internal/arrowfile"
	"github.com/rondo/rondo/datasets/internal/columns"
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

// ReadEdges adds one edge to b for each row of an IPC file or stream, on b's
// threads. A file is read in place if r is also an [io.ReaderAt] and an
// [io.Seeker], and is otherwise held in memory. Messages call it name. After an
// error, b holds some of the edges and should be dropped.
func ReadEdges(ctx context.Context, b *graph.Builder, name string, r io.Reader, o Options) (Summary, error) {
	if err := columns.Options(o).Validate(); err != nil {
		return Summary{}, err
	}
	edges, guessed, err := arrowfile.Read(ctx, r, columns.Edges(columns.Options(o), b.Threads, b.NewBatch))
	return Summary{edges, guessed}, columns.Locate(name, err)
}
