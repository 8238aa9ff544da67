// Package input opens files and standard input, undoes their compression, and
// gives faults in them one shape.
package input

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
)

// File is the content of an input, decompressed.
type File struct {
	// Name is the path, or "standard input".
	Name string

	content io.ReadCloser
	stored  io.Closer
}

// Open opens path, or standard input for "-". Gzip, zstd and bzip2 are
// recognised by their first bytes. Reads fail once ctx is cancelled, even if
// they are waiting on a pipe. If progress is not nil, it is told of each
// further count of stored bytes read.
func Open(ctx context.Context, path string, progress func(bytesRead int64)) (*File, error) {
	name := path
	if path == "-" {
		name = "standard input"
	}
	stored, err := openStored(ctx, path)
	if err != nil {
		return nil, err
	}
	// A bufio.Reader passes reads larger than its buffer straight through.
	content, err := decompress(bufio.NewReaderSize(meter{ctx, stored, progress}, 32<<10))
	if err != nil {
		stored.Close()
		return nil, &Error{File: name, Err: err}
	}
	return &File{Name: name, content: content, stored: stored}, nil
}

func (f *File) Read(p []byte) (int, error) { return f.content.Read(p) }

// Close releases the file. It leaves standard input open.
func (f *File) Close() error {
	f.content.Close() // its only errors are those that Read has returned
	return f.stored.Close()
}

func openStored(ctx context.Context, path string) (io.ReadCloser, error) {
	if path == "-" {
		stdin := io.NopCloser(os.Stdin)
		if info, err := os.Stdin.Stat(); err == nil && info.Mode().IsRegular() {
			return stdin, nil
		}
		return relay(ctx, func() (io.ReadCloser, error) { return stdin, nil }), nil
	}
	open := func() (io.ReadCloser, error) { return os.Open(path) }
	info, err := os.Stat(path)
	switch {
	case err != nil || info.Mode().IsRegular():
		return open()
	case info.IsDir():
		return nil, &Error{File: path, Err: errors.New("this is a folder, not a file")}
	}
	return relay(ctx, open), nil
}

// relay opens and reads a pipe or a terminal in a goroutine of its own. Either
// step can block for ever, and no portable call interrupts it.
func relay(ctx context.Context, open func() (io.ReadCloser, error)) io.ReadCloser {
	r, w := io.Pipe()
	stop := context.AfterFunc(ctx, func() { w.CloseWithError(ctx.Err()) })
	go func() {
		defer stop()
		source, err := open()
		if err == nil {
			defer source.Close()
			_, err = io.Copy(w, source)
		}
		w.CloseWithError(err)
	}()
	return r
}

// meter reports progress and notices cancellation between reads.
type meter struct {
	ctx      context.Context
	source   io.Reader
	progress func(int64)
}

func (m meter) Read(p []byte) (int, error) {
	if err := m.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := m.source.Read(p)
	if n > 0 && m.progress != nil {
		m.progress(int64(n))
	}
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("%w: %w", errRead, err)
	}
	return n, err
}

// errRead tells a failure of the medium from damage to the compressed data.
var errRead = errors.New("cannot read")
