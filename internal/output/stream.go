package output

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
)

// IsStream reports whether path is a device, a named pipe, or the file that
// standard output or error already goes to. None of those may be replaced.
func IsStream(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (!info.Mode().IsRegular() && !info.IsDir() || standardStream(info) != nil)
}

func standardStream(info fs.FileInfo) *os.File {
	for _, file := range []*os.File{os.Stdout, os.Stderr} {
		if its, err := file.Stat(); err == nil && os.SameFile(info, its) {
			return file
		}
	}
	return nil
}

func writeStream(ctx context.Context, path string, fill func(io.Writer) error) error {
	if info, err := os.Stat(path); err == nil && standardStream(info) != nil {
		return fill(Interruptible(ctx, standardStream(info)))
	}
	file, err := await(ctx, func() (*os.File, error) { return os.OpenFile(path, os.O_WRONLY, 0) })
	if err != nil {
		return blame(path, err)
	}
	return errors.Join(fill(Interruptible(ctx, file)), file.Close())
}

// Interruptible gives up, once ctx ends, on a write that a stalled reader holds up.
func Interruptible(ctx context.Context, w io.Writer) io.Writer { return interruptible{ctx, w} }

type interruptible struct {
	ctx context.Context
	w   io.Writer
}

func (i interruptible) Write(p []byte) (int, error) {
	n, err := await(i.ctx, func() (int, error) { return i.w.Write(p) })
	return n, asEPIPE(err)
}

// await leaves a call behind if ctx ends first, since nothing portable can interrupt it.
func await[T any](ctx context.Context, call func() (T, error)) (none T, _ error) {
	var result T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = call()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}
