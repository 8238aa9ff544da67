// Package sidefile names the files that are read beside an input.
package sidefile

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/input"
)

// Candidates returns all that a reader may look for beside a file.
func Candidates(path string) []string {
	if partners := partnersOf(path); partners != nil {
		return append(partners, Properties(path))
	} else if input.Extension(path) == ".graph" {
		return []string{Properties(path)}
	}
	return nil
}

// Properties returns the path of the file that describes a BVGraph, or either half of a pair.
func Properties(path string) string {
	stem, kind, _ := splitPath(path)
	if kind == "" {
		stem = strings.TrimSuffix(path, filepath.Ext(path))
	}
	return stem + ".properties"
}

// Pair returns the paths of a Graphalytics graph's two files, given that of either, if both exist.
func Pair(ctx context.Context, path string) (vertices, edges string, ok bool) {
	_, kind, _ := splitPath(path)
	if kind == "" || !Exists(ctx, path) {
		return "", "", false
	}
	for _, other := range partnersOf(path) {
		switch {
		case !Exists(ctx, other):
		case strings.EqualFold(kind, ".v"):
			return path, other, true
		default:
			return other, path, true
		}
	}
	return "", "", false
}

// Exists is false for a folder.
func Exists(ctx context.Context, path string) bool {
	info, err := files.Stat(ctx, path)
	return err == nil && !info.IsDir()
}

// partnersOf puts first the one that is compressed as path is.
func partnersOf(path string) (partners []string) {
	stem, kind, packing := splitPath(path)
	if kind == "" {
		return nil
	}
	stem += strings.NewReplacer("v", "e", "e", "v", "V", "E", "E", "V").Replace(kind)
	for _, extension := range append([]string{packing, ""}, input.Packings()...) {
		if !slices.Contains(partners, stem+extension) {
			partners = append(partners, stem+extension)
		}
	}
	return partners
}

// splitPath cuts "g.e.zst" in three. The kind is empty unless it is .v or .e.
func splitPath(path string) (stem, kind, packing string) {
	if extension := filepath.Ext(path); slices.Contains(input.Packings(), strings.ToLower(extension)) {
		path, packing = strings.TrimSuffix(path, extension), extension
	}
	if extension := filepath.Ext(path); strings.EqualFold(extension, ".v") || strings.EqualFold(extension, ".e") {
		kind = extension
	}
	return strings.TrimSuffix(path, kind), kind, packing
}
