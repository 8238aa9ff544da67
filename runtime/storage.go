package runtime

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// A Storage makes temporary files.
type Storage interface {
	// CreateTemp may be called from many goroutines at once.
	CreateTemp() (TempFile, error)
}

// A TempFile is gone once it is closed.
type TempFile interface {
	io.ReaderAt
	io.WriterAt
	io.Closer
}

// A Folder is a [Storage] on this machine, and "" is the system's. Its files
// have no name where the system allows that, so not even a kill leaves any.
type Folder string

// CreateTemp implements [Storage].
func (f Folder) CreateTemp() (TempFile, error) {
	t := &tempFile{dir: cmp.Or(string(f), os.TempDir())}
	var err error
	if t.file, err = os.CreateTemp(t.dir, "rondo-*.spill"); err != nil {
		return nil, t.blame("make", err)
	}
	t.named = os.Remove(t.file.Name()) != nil
	return t, nil
}

type tempFile struct {
	file  *os.File
	dir   string
	named bool
}

func (t *tempFile) ReadAt(p []byte, offset int64) (int, error) {
	n, err := t.file.ReadAt(p, offset)
	return n, t.blame("read", err)
}

func (t *tempFile) WriteAt(p []byte, offset int64) (int, error) {
	n, err := t.file.WriteAt(p, offset)
	return n, t.blame("write", err)
}

func (t *tempFile) Close() error {
	err := t.file.Close()
	if t.named {
		return errors.Join(err, os.Remove(t.file.Name()))
	}
	return err
}

// blame names the folder, since the file's own name means nothing to anyone.
func (t *tempFile) blame(verb string, err error) error {
	if cause := new(fs.PathError); errors.As(err, &cause) {
		return fmt.Errorf("cannot %s a temporary file in %s: %w; give another folder with --temp", verb, t.dir, cause.Err)
	}
	return err
}
