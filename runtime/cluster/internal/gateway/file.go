package gateway

import (
	"io"
	"io/fs"
	"sync"
)

// A File asks for no more than is read, or is expected to be, since the link is slow.
type File struct {
	*io.SectionReader
	node  *node
	start transfer

	mu    sync.Mutex
	ahead *transfer
}

func (f *File) transfer(offset, length int64) *transfer {
	t := f.start
	t.left = Request{Name: []byte(f.node.name), Offset: offset, Length: min(length, f.Size()-offset)}
	return &t
}

// Expect says that a range is about to be read in order, so that it comes as one stream.
func (f *File) Expect(offset, length int64) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.ahead.close()
	f.ahead = f.transfer(offset, length)
}

// Read expects as much again as it has read so far.
func (f *File) Read(p []byte) (int, error) {
	const leastBytes, mostBytes = 16 << 10, 16 << 20
	at, _ := f.Seek(0, io.SeekCurrent)
	if head := int64(len(f.node.Head)); at < head {
		return f.SectionReader.Read(p[:min(int64(len(p)), head-at)])
	}
	left := f.expected(at)
	if left == 0 {
		left = min(max(at, leastBytes), mostBytes)
		f.Expect(at, left)
	}
	return f.SectionReader.Read(p[:min(int64(len(p)), left)])
}

func (f *File) expected(at int64) int64 {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.ahead == nil || f.ahead.left.Offset != at {
		return 0
	}
	return f.ahead.left.Length
}

type readerAt struct{ *File }

func (f readerAt) ReadAt(p []byte, at int64) (int, error) {
	if size := int64(len(p)); at+size <= int64(len(f.node.Head)) {
		return copy(p, f.node.Head[at:]), nil
	}
	f.mu.Lock()
	if t := f.ahead; t != nil && t.left.Offset == at && t.left.Length >= int64(len(p)) {
		defer f.mu.Unlock()
		return io.ReadFull(t, p)
	}
	f.mu.Unlock()
	return io.ReadFull(f.transfer(at, int64(len(p))), p)
}

// Scan has a worker beside the file run a [files.Scan].
func (f *File) Scan(name string, question []byte) ([]byte, error) {
	t := f.transfer(0, 0)
	defer t.close()
	t.left.Scan, t.left.Question = name, question
	err := t.begin()
	return t.answer.Scanned, err
}

// Stat implements [fs.File].
func (f *File) Stat() (fs.FileInfo, error) { return f.node, nil }

// Close implements [fs.File].
func (f *File) Close() error {
	f.Expect(0, 0)
	return nil
}
