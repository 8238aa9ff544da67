// Package input opens files and standard input, undoes their compression, and
// gives faults in them one shape.
package input

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/rondo/rondo/internal/files"
)

// File is the content of an input, decompressed.
type File struct {
	// Name is the path, or "standard input".
	Name string

	content *bufio.Reader
	decoder io.Closer
	stored  meter
}

// Open opens path, or standard input for "-". Gzip, zstd and bzip2 are
// recognised by their first bytes. Reads fail once ctx is cancelled, even if
// they are waiting on a pipe. If progress is not nil, it is told of each
// further count of stored bytes read.
func Open(ctx context.Context, path string, progress func(bytesRead int64)) (*File, error) {
	return Opener{Progress: progress}.Open(ctx, path)
}

// SNAPPrefix marks the name of a graph in SNAP's collection, which is no path.
const SNAPPrefix = "snap:"

// NameOf returns what messages call a path.
func NameOf(path string) string {
	if path == "-" {
		return "standard input"
	}
	return path
}

// An Opener is [Open] with more choices.
type Opener struct {
	Progress func(bytesRead int64)
	// Raw leaves any compression as it is.
	Raw bool
}

// Open opens a path.
func (o Opener) Open(ctx context.Context, path string) (*File, error) {
	name := NameOf(path)
	stored, err := openStored(ctx, path)
	if err != nil {
		return nil, err
	}
	// A bufio.Reader passes reads larger than its buffer straight through.
	metered := meter{ctx, stored, o.Progress}
	content, err := o.decompress(ctx, bufio.NewReaderSize(metered, bufferBytes(stored)))
	if err != nil {
		stored.Close()
		return nil, &Error{File: name, Err: err}
	}
	return &File{Name: name, content: bufio.NewReaderSize(content, HeadBytes), decoder: content, stored: metered}, nil
}

// bufferBytes spares the collector where there are many small files.
func bufferBytes(stored io.Reader) int {
	const least, most = 512, 32 << 10
	if file, ok := stored.(files.File); ok {
		if info, err := file.Stat(); err == nil {
			return int(min(max(info.Size(), least), most))
		}
	}
	return most
}

func (f *File) Read(p []byte) (int, error) { return f.content.Read(p) }

// Compressed says whether the content differs from the stored bytes.
func (f *File) Compressed() bool {
	_, compressed := f.decoder.(stream)
	return compressed
}

// HeadBytes is the most that Head returns.
const HeadBytes = 4096

// FewPaths is how many inputs each start a split, however small they are, since they may lie in different sites.
const FewPaths = 64

// Head returns the next bytes without using them up. It leaves any error to Read.
func (f *File) Head() []byte {
	head, err := f.content.Peek(HeadBytes)
	if err != nil {
		head = slices.Clone(head)
		f.content = bufio.NewReader(io.MultiReader(bytes.NewReader(head), failing{err}))
	}
	return head
}

// failing stands in for a reader whose error has been seen already.
type failing struct{ err error }

func (f failing) Read([]byte) (int, error) { return 0, f.err }

// Random gives access to any part of the content, in place of Read. That of a
// pipe or a compressed file is first read into memory. Progress may then be
// told from several goroutines at once.
func (f *File) Random() (*io.SectionReader, error) {
	if file, ok := f.stored.source.(files.File); ok && !f.Compressed() {
		size, err := file.Seek(0, io.SeekEnd)
		return io.NewSectionReader(f.stored, 0, size), err
	}
	all, err := io.ReadAll(f)
	if err != nil {
		return nil, &Error{File: f.Name, Err: err}
	}
	return io.NewSectionReader(bytes.NewReader(all), 0, int64(len(all))), nil
}

// Close releases the file. It leaves standard input open.
func (f *File) Close() error {
	f.decoder.Close() // its only errors are those that Read has returned
	return f.stored.source.Close()
}

func openStored(ctx context.Context, path string) (io.ReadCloser, error) {
	if path == "-" && files.IsLocal(ctx) {
		stdin := io.NopCloser(os.Stdin)
		if info, err := os.Stdin.Stat(); err == nil && info.Mode().IsRegular() {
			return stdin, nil
		}
		return relay(ctx, func() (io.ReadCloser, error) { return stdin, nil }), nil
	}
	open := func() (io.ReadCloser, error) { return files.Open(ctx, path) }
	info, err := files.Stat(ctx, path)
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
	source   io.ReadCloser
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
		err = fmt.Errorf("%w: %w", ErrRead, err)
	}
	return n, err
}

func (m meter) ReadAt(p []byte, offset int64) (int, error) {
	m.source = io.NopCloser(io.NewSectionReader(m.source.(io.ReaderAt), offset, int64(len(p))))
	n, err := io.ReadFull(m, p)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = io.EOF
	}
	return n, err
}

// ErrRead tells a failure of the medium from damage to the compressed data.
var ErrRead = errors.New("cannot read")
