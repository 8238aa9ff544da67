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
