package blobs

import (
	"context"
	"io/fs"
	"path"
	"path/filepath"

	"github.com/rondo/rondo/internal/files"
)

// Mount returns a system that has only the given inputs: each a name as the
// user typed it, with the key of a file or a tree.
func (s *Store) Mount(inputs map[string]string) files.System {
	m := mount{keys: map[string]string{}, view: s.medium.view()}
	for name, key := range inputs {
		m.keys[cleanName(name)] = key
	}
	return m
}

// cleanName keeps a file "./-" apart from standard input.
func cleanName(name string) string {
	if name == "-" {
		return "\x00"
	}
	return files.Clean(name)
}

type mount struct {
	keys map[string]string
	view files.System
}

// keyOf goes by the nearest input that is the name or lies above it.
func (m mount) keyOf(name string) (string, error) {
	dir, below := cleanName(name), ""
	for {
		if key, ok := m.keys[dir]; ok {
			if below != "" {
				key += "/" + below
			}
			return key, checkInside(key)
		}
		base := filepath.Base(dir)
		if name == "-" || name == "" || base == ".." || files.Dir(dir) == dir {
			return "", fs.ErrNotExist
		}
		dir, below = files.Dir(dir), path.Join(base, below)
	}
}

func through[T any](ctx context.Context, m mount, op, name string, call func(context.Context, string) (T, error)) (result T, _ error) {
	key, err := m.keyOf(name)
	if err == nil {
		result, err = call(ctx, key)
	}
	return result, absentAs(op, name, err)
}

func (m mount) Stat(ctx context.Context, name string) (fs.FileInfo, error) {
	return through(ctx, m, "stat", name, m.view.Stat)
}

func (m mount) ReadDir(ctx context.Context, name string) ([]fs.DirEntry, error) {
	return through(ctx, m, "open", name, m.view.ReadDir)
}

func (m mount) Resolve(ctx context.Context, name string) (string, error) {
	return through(ctx, m, "stat", name, m.view.Resolve)
}

func (m mount) Open(ctx context.Context, name string) (files.File, error) {
	return through(ctx, m, "open", name, m.view.Open)
}
