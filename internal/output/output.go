// Package output writes files that appear whole or not at all.
package output

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write gives fill a new file, which takes the place of path if fill succeeds.
// A stream (see [IsStream]) is written as it is.
func Write(ctx context.Context, path string, fill func(io.Writer) error) error {
	if IsStream(path) {
		return writeStream(ctx, path, fill)
	}
	file, target, err := create(path)
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := finish(file, path, fill); err != nil {
		return err
	}
	return blame(path, os.Rename(file.Name(), target))
}

// finish fills a file, and closes it once its bytes are on the disk.
func finish(file *os.File, path string, fill func(io.Writer) error) error {
	defer file.Close()
	if err := fill(namedWriter{file, path}); err != nil {
		return err
	}
	if err := file.Sync(); err != nil {
		return blame(path, err)
	}
	return blame(path, file.Close())
}

// Check returns now the error that Write would meet in creating path.
func Check(path string) error {
	if IsStream(path) {
		return nil // opening a pipe would wait for its reader, and closing would end it
	}
	file, _, err := create(path)
	if err != nil {
		return err
	}
	return errors.Join(file.Close(), os.Remove(file.Name()))
}

// beside returns an unused, hidden name in the folder of path.
func beside(path string) string {
	return filepath.Join(filepath.Dir(path), ".rondo-"+rand.Text()[:12]+".partial")
}

// create makes the file that is to take the place of target, where path leads.
func create(path string) (file *os.File, target string, err error) {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		file, err = os.OpenFile(beside(path), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		return file, path, blame(path, err)
	case err != nil:
		return nil, "", blame(path, err)
	case old.IsDir():
		return nil, "", blame(path, errors.New("it is a folder"))
	case old.Mode().Perm()&0o222 == 0:
		return nil, "", blame(path, errors.New("it is write-protected"))
	}
	if target, err = filepath.EvalSymlinks(path); err == nil {
		file, err = os.OpenFile(beside(target), os.O_WRONLY|os.O_CREATE|os.O_EXCL, old.Mode().Perm())
	}
	return file, target, blame(path, err)
}

// blame names the user's file in place of the temporary one.
func blame(path string, err error) error {
	if err == nil {
		return nil
	}
	if cause := new(fs.PathError); errors.As(err, &cause) {
		err = cause.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

type namedWriter struct {
	file *os.File
	path string
}

func (w namedWriter) Write(p []byte) (int, error) {
	n, err := w.file.Write(p)
	return n, blame(w.path, err)
}
