//go:build !windows

package table

import (
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// lockForReading takes the kind of lock that Pebble does, and so keeps out a user who may write.
func lockForReading(path string) (io.Closer, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	if err := unix.FcntlFlock(file.Fd(), unix.F_SETLK, &unix.Flock_t{Type: unix.F_RDLCK}); err != nil {
		file.Close()
		return nil, err
	}
	return file, nil
}
