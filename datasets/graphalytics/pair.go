package graphalytics

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Pair returns the paths of a graph's two files, given that of either, if both
// exist. It prefers a partner that is compressed as path is.
func Pair(path string) (vertices, edges string, ok bool) {
	stem, kind, packing := splitPath(path)
	if kind == "" || !isFile(path) {
		return "", "", false
	}
	partner := stem + strings.NewReplacer("v", "e", "e", "v", "V", "E", "E", "V").Replace(kind)
	for _, extension := range append([]string{packing, ""}, packings()...) {
		switch other := partner + extension; {
		case !isFile(other):
		case strings.EqualFold(kind, ".v"):
			return path, other, true
		default:
			return other, path, true
		}
	}
	return "", "", false
}

func packings() []string { return []string{".zst", ".gz", ".bz2"} }

// splitPath cuts "g.e.zst" in three. The kind is empty unless it is .v or .e.
func splitPath(path string) (stem, kind, packing string) {
	if extension := filepath.Ext(path); slices.Contains(packings(), strings.ToLower(extension)) {
		path, packing = strings.TrimSuffix(path, extension), extension
	}
	if extension := filepath.Ext(path); strings.EqualFold(extension, ".v") || strings.EqualFold(extension, ".e") {
		kind = extension
	}
	return strings.TrimSuffix(path, kind), kind, packing
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}
