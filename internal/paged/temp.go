package paged

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// A Temp is a file that is gone once it is closed. It has no name where the
// system allows that, so not even a kill leaves it.
type Temp struct {
	file *os.File
	dir  string
}

// CreateTemp makes one in a folder, and "" is the system's.
func CreateTemp(dir string) (*Temp, error) {
	t := &Temp{dir: cmp.Or(dir, os.TempDir())}
	var err error
	if t.file, err = createNameless(t.dir); err != nil {
		return nil, t.blame("make", err)
	}
	return t, nil
}

// ReadAt implements [io.ReaderAt].
func (t *Temp) ReadAt(p []byte, offset int64) (int, error) {
	n, err := t.file.ReadAt(p, offset)
	return n, t.blame("read", err)
}

// WriteAt implements [io.WriterAt].
func (t *Temp) WriteAt(p []byte, offset int64) (int, error) {
	n, err := t.file.WriteAt(p, offset)
	return n, t.blame("write", err)
}

// Grow sets the file's size, and takes no room on a disk that can leave holes.
func (t *Temp) Grow(size int64) error { return t.blame("write", t.file.Truncate(size)) }

// Close frees the file's room on the disk.
func (t *Temp) Close() error { return t.file.Close() }

// Map maps what has been written, and takes over the closing.
func (t *Temp) Map() (*File, error) {
	f, err := Map(t.file)
	return f, t.blame("map", err)
}

// blame names the folder, since the file's own name means nothing to anyone.
func (t *Temp) blame(verb string, err error) error {
	if cause := new(fs.PathError); errors.As(err, &cause) {
		return fmt.Errorf("cannot %s a temporary file in %s: %w; give another folder with --temp", verb, t.dir, cause.Err)
	}
	return err
}
