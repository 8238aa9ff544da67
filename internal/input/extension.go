package input

import (
	"path/filepath"
	"slices"
	"strings"
)

// Extension is in lower case, and looks past any for compression.
func Extension(path string) string {
	path = strings.ToLower(path)
	if ext := filepath.Ext(path); slices.Contains([]string{".gz", ".zst", ".zstd", ".bz2"}, ext) {
		path = strings.TrimSuffix(path, ext)
	}
	return filepath.Ext(path)
}
