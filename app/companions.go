package app

import (
	"regexp"
	"slices"
	"sync"

	"github.com/rondo/rondo/internal/output"
	"github.com/rondo/rondo/internal/sidefile"
)

// companionsOf returns the further files that reading an input opens beside it,
// spelled as it is. Of those in a bucket it returns all that might exist.
func companionsOf(name string) []string {
	return slices.DeleteFunc(sidefile.Candidates(name), func(path string) bool { return !mayBeInput(path, false) })
}

var companion = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(.*)\.(graph|properties|v|e)(\.gz|\.zst|\.bz2)?$`) })

// accompanies reports whether path is a file that is read beside a WebGraph or Graphalytics input.
func accompanies(path, input string) bool {
	a, b := companion().FindStringSubmatch(path), companion().FindStringSubmatch(input)
	return a != nil && b != nil && output.Same(pathOf(a[1]), pathOf(b[1]))
}
