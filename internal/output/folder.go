package output

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// A Creator adds one file to a folder that is being written.
type Creator func(name string, fill func(io.Writer) error) error

// WriteFolder gives fill a new folder, which takes the place of path, and of
// all that is in it, if fill succeeds.
func WriteFolder(path string, fill func(Creator) error) error {
	target, fresh, err := createFolder(path)
	if err != nil {
		return err
	}
	defer os.RemoveAll(fresh)
	err = fill(func(name string, fill func(io.Writer) error) error {
		file, err := os.Create(filepath.Join(fresh, name))
		if err != nil {
			return blame(path, err)
		}
		return finish(file, path, fill)
	})
	if err != nil {
		return err
	}
	// A folder cannot be renamed over another.
	old := beside(target)
	if err := os.Rename(target, old); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return blame(path, err)
	}
	if err := os.Rename(fresh, target); err != nil {
		_ = os.Rename(old, target) // there may have been none
		return blame(path, err)
	}
	return os.RemoveAll(old)
}

// CheckFolder returns now the error that WriteFolder would meet in creating path.
func CheckFolder(path string) error {
	_, fresh, err := createFolder(path)
	if err != nil {
		return err
	}
	return os.Remove(fresh)
}

func createFolder(path string) (target, fresh string, err error) {
	if target, err = filepath.EvalSymlinks(path); err != nil {
		target = filepath.Clean(path)
	}
	fresh = beside(target)
	return target, fresh, blame(path, os.Mkdir(fresh, 0o777))
}
