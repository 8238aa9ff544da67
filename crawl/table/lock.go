package table

import (
	"errors"
	"io"
	"io/fs"
	"syscall"

	"github.com/cockroachdb/pebble/v2"
	"github.com/cockroachdb/pebble/v2/vfs"
)

func (f folder) lock(mode Mode) (*pebble.Lock, error) {
	disk := f.FS
	if mode == Read {
		disk = readersDisk{disk}
	}
	lock, err := pebble.LockDirectory(f.path(databaseDir), disk)
	if err != nil && !errors.As(err, new(*fs.PathError)) {
		return nil, ErrInUse
	}
	return lock, err
}

// A readersDisk can lock a file that it may not write, which Pebble's own lock must.
type readersDisk struct{ vfs.FS }

func (d readersDisk) Lock(path string) (io.Closer, error) {
	lock, err := d.FS.Lock(path)
	if errors.As(err, new(*fs.PathError)) && (errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS)) {
		return lockForReading(path)
	}
	return lock, err
}
