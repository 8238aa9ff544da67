package input

import (
	"path/filepath"
	"slices"
	"strings"
)

// Packings returns the extensions of the compressed files that are read.
func Packings() []string { return []string{".zst", ".gz", ".bz2", ".zstd"} }

// Extension is in lower case, and looks past any for compression.
func Extension(path string) string {
	path = strings.ToLower(path)
	if ext := filepath.Ext(path); slices.Contains(Packings(), ext) {
		path = strings.TrimSuffix(path, ext)
	}
	return filepath.Ext(path)
}
