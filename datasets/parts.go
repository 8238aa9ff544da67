package datasets

import (
	"os"
	"slices"
	"strings"

	"github.com/rondo/rondo/datasets/graphalytics"
	"github.com/rondo/rondo/datasets/internal/inputs"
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

// filesIn lists the parts under a folder.
func filesIn(dir string) ([]string, error) {
	files, err := inputs.Under(dir)
	if err != nil {
		return nil, err
	}
	// The files that are named after a BVGraph, or a Graphalytics pair, are not further parts.
	graphs := slices.DeleteFunc(slices.Clone(files), func(file string) bool { return formatOfPath(file) == "" || input.Extension(file) == ".v" })
	if len(graphs) == 1 {
		stem := graphs[0][:strings.LastIndex(strings.ToLower(graphs[0]), input.Extension(graphs[0]))]
		if !slices.ContainsFunc(files, func(file string) bool { return !strings.HasPrefix(file, stem) }) {
			return graphs, nil
		}
	}
	return files, inputs.CheckAlike(dir, files)
}

// storedBytes is 0 for what has no size, such as a pipe.
func (p part) storedBytes() int64 {
	info, err := os.Stat(p.path)
	if err != nil || !info.Mode().IsRegular() {
		return 0
	}
	return info.Size()
}
