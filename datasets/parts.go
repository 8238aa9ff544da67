package datasets

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rondo/rondo/datasets/graphalytics"
	"github.com/rondo/rondo/internal/input"
)

// A part is one file to read, or one group of files that belong together.
type part struct {
	path   string
	format format // or "", if the content is to decide
}

// listParts puts the files of each folder in its place.
func listParts(paths []string, forced format) ([]part, error) {
	var parts []part
	for _, path := range paths {
		files := []string{path}
		if info, err := os.Stat(path); err == nil && info.IsDir() && forced != storeFormat && formatOfPath(path) != storeFormat {
			if files, err = filesIn(path); err != nil {
				return nil, err
			}
		}
		for _, file := range files {
			p := part{file, forced}
			if forced == "" || formatOfPath(file) == storeFormat {
				p.format = formatOfPath(file)
			}
			// NAME.v and NAME.e are one graph, whichever of them are given.
			if _, edges, ok := graphalytics.Pair(file); ok && p.format == graphalyticsFormat {
				if p.path = edges; slices.Contains(parts, p) {
					continue
				}
			}
			parts = append(parts, p)
		}
	}
	return parts, nil
}

// filesIn lists the parts under a folder, as Spark and Hadoop write them: with
// names that start with a dot or an underscore for all that is not data.
func filesIn(dir string) (files []string, err error) {
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		hidden := err == nil && name != "." && strings.ContainsAny(entry.Name()[:1], "._")
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", dir, err)
		case hidden && entry.IsDir():
			return fs.SkipDir
		case !hidden && !entry.IsDir():
			files = append(files, filepath.Join(dir, filepath.FromSlash(name)))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(files) == 0 {
		return nil, &input.Error{File: dir, Err: errors.New("this folder has no files to read")}
	}
	// The files that are named after a BVGraph, or a Graphalytics pair, are not further parts.
	graphs := slices.DeleteFunc(slices.Clone(files), func(file string) bool { return formatOfPath(file) == "" || extension(file) == ".v" })
	if len(graphs) == 1 {
		stem := graphs[0][:strings.LastIndex(strings.ToLower(graphs[0]), extension(graphs[0]))]
		if !slices.ContainsFunc(files, func(file string) bool { return !strings.HasPrefix(file, stem) }) {
			return graphs, nil
		}
	}
	for _, file := range files {
		if kindOfPart(file) != kindOfPart(files[0]) {
			return nil, &input.Error{
				File: dir, Err: fmt.Errorf("%s and %s do not look like parts of one table", files[0], file),
				Fix: "give the files themselves, or move the others away",
			}
		}
	}
	return files, nil
}

// kindOfPart is a file's extension, without the number that a part may have there.
func kindOfPart(path string) string {
	name := strings.ToLower(filepath.Base(path))
	if strings.HasPrefix(name, "readme") || strings.HasPrefix(name, "licen") {
		return name
	}
	return strings.TrimRight(extension(name), ".-_0123456789")
}

// storedBytes is 0 for what has no size, such as a pipe.
func (p part) storedBytes() int64 {
	info, err := os.Stat(p.path)
	if err != nil || !info.Mode().IsRegular() {
		return 0
	}
	return info.Size()
}
