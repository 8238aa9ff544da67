//go:build !linux

package paged

// Free does nothing here: the room comes back when the file is closed.
func (t *Temp) Free(_, _ int64) {}
