package site

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/input"
)

// maxVisits ends a walk through folders that link to each other, which have no
// end of paths even where none of them loops.
const maxVisits = 1000

// A folder is one way to a folder. Its entries share it, to keep a large site's list small.
type folder struct {
	path   string
	url    string // ends in a slash
	actual string // the path with no symbolic links
	parent *folder
}

type entry struct {
	in   *folder
	name string // "" for an indexedFolder
	size int64  // 0 unless it may be a page
	role role
}

func (e entry) path() string { return files.Join(e.in.path, e.name) }

type walk struct {
	entries []entry
	visits  map[string]int // of each symbolic link to a folder
}

// list returns what is under a root, in the order of the names.
func list(ctx context.Context, baseURL, root string) ([]entry, error) {
	info, err := files.Stat(ctx, root)
	switch {
	case err != nil:
		return nil, err
	case info.Mode().IsRegular():
		only := entry{&folder{path: files.Dir(root), url: baseURL}, filepath.Base(root), info.Size(), maybePage}
		only.role = max(only.role, roleOf(only.name))
		return []entry{only}, nil
	case !info.IsDir():
		return nil, &input.Error{File: root, Err: errors.New("this is neither a folder nor a regular file"), Fix: "save the page to a file, and give that"}
	}
	actual, err := files.Of(ctx).Resolve(ctx, root)
	if err != nil {
		return nil, err
	}
	w := walk{visits: map[string]int{}}
	err = w.enter(ctx, &folder{path: root, url: baseURL, actual: actual})
	return w.entries, err
}

func (w *walk) enter(ctx context.Context, f *folder) error {
	children, err := files.ReadDir(ctx, f.path)
	if err != nil {
		return err
	}
	for _, child := range children {
		if err := ctx.Err(); err != nil {
			return err
		}
		if isHidden(child.Name()) {
			continue
		}
		if err := w.add(ctx, f, child); err != nil {
			return err
		}
	}
	return nil
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") }

func (w *walk) add(ctx context.Context, f *folder, child fs.DirEntry) error {
	e := entry{in: f, name: child.Name()}
	isLink := child.Type()&fs.ModeSymlink != 0
	switch info, err := files.Stat(ctx, e.path()); {
	case err != nil && (!isLink || errors.Is(err, fs.ErrPermission)):
		return err
	case err != nil: // it dangles
	case info.IsDir():
		return w.addFolder(ctx, e, isLink)
	case info.Mode().IsRegular():
		if e.role = roleOf(e.name); e.role != asset {
			e.size = info.Size()
		}
		// The URL of a whole host has no form without the slash.
		if e.name == "index.html" && strings.Count(f.url, "/") > len("///") {
			w.entries = append(w.entries, entry{in: f, role: indexedFolder})
		}
	}
	w.entries = append(w.entries, e)
	return nil
}

func (w *walk) addFolder(ctx context.Context, e entry, isLink bool) (err error) {
	f := &folder{e.path(), e.in.url + segment(e.name) + "/", filepath.Join(e.in.actual, e.name), e.in}
	if !isLink {
		return w.enter(ctx, f)
	}
	link := f.actual
	if f.actual, err = files.Of(ctx).Resolve(ctx, f.path); err != nil {
		return err
	}
	if f.loops() {
		w.entries = append(w.entries, e)
		return nil
	}
	if w.visits[link]++; w.visits[link] > maxVisits {
		return &input.Error{
			File: link, Err: fmt.Errorf("other symbolic links lead to this one in more than %d ways", maxVisits),
			Fix: "remove the links by which folders lead to each other",
		}
	}
	return w.enter(ctx, f)
}

// loops says whether f is, or holds, a folder on the way to it.
func (f *folder) loops() bool {
	for above := f.parent; above != nil; above = above.parent {
		if path, err := filepath.Rel(f.actual, above.actual); err == nil && filepath.IsLocal(path) {
			return true
		}
	}
	return false
}

func hasPage(ctx context.Context, entries []entry) bool {
	return slices.ContainsFunc(entries, func(e entry) bool { return e.role == surePage }) ||
		slices.ContainsFunc(entries, func(e entry) bool { return isPage(ctx, e.path(), e.role) })
}
