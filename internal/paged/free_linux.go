package paged

import "golang.org/x/sys/unix"

// Free hands a range back to the disk, if the system can. Its content is undefined afterwards.
func (t *Temp) Free(offset, size int64) {
	_ = unix.Fallocate(int(t.file.Fd()), unix.FALLOC_FL_PUNCH_HOLE|unix.FALLOC_FL_KEEP_SIZE, offset, size) // a failure costs only room
}
