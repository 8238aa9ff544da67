package graphalytics

import (
	"context"

	"github.com/rondo/rondo/internal/sidefile"
)

// Pair returns the paths of a graph's two files, given that of either, if both
// exist. It prefers a partner that is compressed as path is.
func Pair(path string) (vertices, edges string, ok bool) {
	return sidefile.Pair(context.Background(), path)
}
