package paged

import "context"

// RemoteRows are those of a matrix that a cluster's worker fetches as it needs them.
type RemoteRows interface {
	// Hold fetches the only rows that this process will ask for in each round, in place of any earlier range.
	Hold(ctx context.Context, first, end int) error
	// FileOf names the input that a row came from, so that a job over sites can run beside it.
	FileOf(row int) string
}
