package app

import (
	"net/url"
	"os"
	"slices"

	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/sidefile"
)

// companionsOf returns the further files that reading an input opens beside it,
// spelled as it is. Of those in a bucket it returns all that might exist.
func companionsOf(name string) []string {
	return slices.DeleteFunc(sidefile.Candidates(name), func(path string) bool {
		if files.IsURL(path) {
			place, err := url.Parse(path)
			if err != nil || place.Scheme != "file" {
				return false
			}
			path = place.Path
		}
		info, err := os.Stat(path)
		return err != nil || info.IsDir()
	})
}
