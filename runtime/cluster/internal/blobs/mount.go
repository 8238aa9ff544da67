package blobs

import (
	"context"
	"io/fs"
	"path"
	"path/filepath"

	"github.com/rondo/rondo/internal/files"
)

// A Place is a file or a tree in some system.
type Place struct {
	In   files.System
	Name string
}

// Place returns that of a key.
func (s *Store) Place(key string) Place { return Place{s.medium.view(), key} }

// Mount returns a system that has only the given inputs, each by a name as the user typed it.
func Mount(inputs map[string]Place) files.System {
	m := mount{places: map[string]Place{}}
	for name, place := range inputs {
		m.places[cleanName(name)] = place
	}
	return m
}

// Mount is the same for keys.
func (s *Store) Mount(inputs map[string]string) files.System {
	places, view := map[string]Place{}, s.medium.view()
	for name, key := range inputs {
		if checkInside(key) == nil {
			places[name] = Place{view, key}
		}
	}
	return Mount(places)
}

// cleanName keeps a file "./-" apart from standard input.
func cleanName(name string) string {
	if name == "-" {
		return "\x00"
	}
	return files.Clean(name)
}

type mount struct{ places map[string]Place }

// placeOf goes by the nearest input that is the name or lies above it.
func (m mount) placeOf(name string) (Place, error) {
	dir, below := cleanName(name), ""
	for {
		if place, ok := m.places[dir]; ok {
			if below != "" {
				place.Name = path.Join(place.Name, below)
			}
			return place, nil
		}
		base := filepath.Base(dir)
		if name == "-" || name == "" || base == ".." || files.Dir(dir) == dir {
			return Place{}, fs.ErrNotExist
		}
		dir, below = files.Dir(dir), path.Join(base, below)
	}
}

func through[T any](ctx context.Context, m mount, op, name string, call func(files.System, context.Context, string) (T, error)) (result T, _ error) {
	place, err := m.placeOf(name)
	if err == nil {
		result, err = call(place.In, ctx, place.Name)
	}
	return result, absentAs(op, name, err)
}

func (m mount) Stat(ctx context.Context, name string) (fs.FileInfo, error) {
	return through(ctx, m, "stat", name, files.System.Stat)
}

func (m mount) ReadDir(ctx context.Context, name string) ([]fs.DirEntry, error) {
	return through(ctx, m, "open", name, files.System.ReadDir)
}

func (m mount) Resolve(ctx context.Context, name string) (string, error) {
	return through(ctx, m, "stat", name, files.System.Resolve)
}

func (m mount) Open(ctx context.Context, name string) (files.File, error) {
	return through(ctx, m, "open", name, files.System.Open)
}
