package app

import (
	"slices"

	"github.com/rondo/rondo/internal/sidefile"
)

// companionsOf returns the further files that reading an input opens beside it,
// spelled as it is. Of those in a bucket it returns all that might exist.
func companionsOf(name string) []string {
	return slices.DeleteFunc(sidefile.Candidates(name), func(path string) bool { return !mayBeInput(path, false) })
}

// accompanies reports whether path is a file that is read beside a WebGraph or Graphalytics input.
func accompanies(path, input string) bool {
	return slices.ContainsFunc(sidefile.Candidates(input), func(beside string) bool { return samePlace(beside, path) })
}
