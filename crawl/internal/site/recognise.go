package site

import (
	"context"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/storedir"
)

// How much of a folder is looked at.
const (
	sampleFolders = 64
	sampleEntries = 256 // of each folder
	sampleSniffs  = 32
)

// Recognise reports whether a path is an HTML file, or a folder that looks
// like a site from a sample of the files nearest to its top.
func Recognise(ctx context.Context, path string) bool {
	info, err := files.Stat(ctx, path)
	switch {
	case err != nil:
		return false
	case !info.IsDir():
		return info.Mode().IsRegular() && isPage(ctx, path, roleOf(filepath.Base(path)))
	case storedir.HasManifest(ctx, path):
		return false
	}
	s := sample{folders: []string{path}}
	for next := 0; next < min(len(s.folders), sampleFolders); next++ {
		s.add(ctx, s.folders[next])
	}
	// A listing or a report may lie beside the parts of a crawl or a table.
	return s.pages > s.parts || s.parts == 0 && 2*s.furnishings > s.files
}

type sample struct {
	folders                          []string
	files, pages, furnishings, parts int
	sniffs                           int
}

func (s *sample) add(ctx context.Context, folder string) {
	children, _ := files.ReadDir(ctx, folder) // whoever reads the folder reports its faults
	count := min(len(children), sampleEntries)
	for i := range count {
		child := children[i*len(children)/count] // evenly spaced, since names of one kind sort together
		if isHidden(child.Name()) {
			continue
		}
		path, mode := files.Join(folder, child.Name()), child.Type()
		if mode&fs.ModeSymlink != 0 {
			if info, err := files.Stat(ctx, path); err == nil {
				mode = info.Mode()
			}
		}
		if mode.IsDir() {
			s.folders = append(s.folders, path)
		} else if mode.IsRegular() {
			s.addFile(ctx, path, child.Name())
		}
	}
}

func (s *sample) addFile(ctx context.Context, path, name string) {
	s.files++
	r := roleOf(name)
	if r == maybePage {
		if s.sniffs++; s.sniffs > sampleSniffs {
			r = asset
		}
	}
	switch name = strings.ToLower(name); {
	case isPage(ctx, path, r):
		s.pages++
	case isFurnishing(name):
		s.furnishings++
	case isPart(name):
		s.parts++
	}
}

func isFurnishing(name string) bool {
	file, _, _ := cutQuery(name)
	return slices.Contains([]string{".css", ".js", ".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif", ".ico", ".woff", ".woff2", ".pdf"}, path.Ext(file))
}

// isPart knows the files of a crawl, and those that Spark and Hadoop write.
func isPart(name string) bool {
	extensions := strings.Split(name, ".")[1:]
	return slices.Contains(extensions, "warc") || slices.Contains(extensions, "wat") || name == "_success" ||
		strings.HasPrefix(name, "part-0") || strings.HasPrefix(name, "part-r-") || strings.HasPrefix(name, "part-m-")
}
