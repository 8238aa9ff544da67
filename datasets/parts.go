package datasets

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rondo/rondo/datasets/internal/inputs"
	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/sidefile"
)

// A part is one file to read, or one group of files that belong together.
type part struct {
	path   string
	format format // or "", if the content is to decide
	cached bool   // it is this machine's own, even in a cluster
}

// within returns the context in which to read the part.
func (p part) within(ctx context.Context) context.Context {
	if p.cached {
		return files.Local(ctx)
	}
	return ctx
}

// listParts puts the files of each folder in its place.
func listParts(ctx context.Context, paths []string, forced format) ([]part, error) {
	var parts []part
	for _, path := range paths {
		members := []string{path}
		if info, err := files.Stat(ctx, path); err == nil && info.IsDir() && forced != storeFormat && formatOfPath(ctx, path) != storeFormat {
			if members, err = filesIn(ctx, path); err != nil {
				return nil, err
			}
		}
		for _, file := range members {
			p := part{path: file, format: forced}
			if forced == "" || formatOfPath(ctx, file) == storeFormat {
				p.format = formatOfPath(ctx, file)
			}
			// NAME.v and NAME.e are one graph, whichever of them are given.
			if _, edges, ok := sidefile.Pair(ctx, file); ok && p.format == graphalyticsFormat {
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
func filesIn(ctx context.Context, dir string) ([]string, error) {
	members, err := inputs.Under(ctx, dir)
	if err != nil {
		return nil, err
	}
	// The files that are named after a BVGraph, or a Graphalytics pair, are not further parts.
	graphs := slices.DeleteFunc(slices.Clone(members), func(file string) bool { return formatOfPath(ctx, file) == "" || input.Extension(file) == ".v" })
	if len(graphs) == 1 {
		stem := strings.TrimSuffix(sidefile.Properties(graphs[0]), ".properties")
		if !slices.ContainsFunc(members, func(file string) bool { return !isNamedAfter(file, stem) }) {
			return graphs, nil
		}
	}
	return members, inputs.CheckAlike(dir, members)
}

// isNamedAfter holds for g.offsets and g-BFS beside g, but not for g2.e.
func isNamedAfter(file, stem string) bool {
	rest, found := strings.CutPrefix(file, stem)
	next, _ := utf8.DecodeRuneInString(rest)
	return found && !unicode.IsLetter(next) && !unicode.IsDigit(next)
}

// storedBytes is 0 for what has no size, such as a pipe.
func (p part) storedBytes(ctx context.Context) int64 {
	info, err := files.Stat(ctx, p.path)
	if err != nil || !info.Mode().IsRegular() {
		return 0
	}
	return info.Size()
}
