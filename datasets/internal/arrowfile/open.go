package arrowfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"

	"github.com/apache/arrow/go/v15/arrow/ipc"
	"github.com/apache/arrow/go/v15/arrow/memory"

	"github.com/rondo/rondo/datasets/internal/columns"
	"github.com/rondo/rondo/datasets/internal/rows"
)

const (
	magic, featherV1Magic = "ARROW1", "FEA1"
	// continuation stands before the length of a message, except in those from before Arrow 0.15.
	continuation      = "\xff\xff\xff\xff"
	maxOldSchemaBytes = 1 << 24 // less than any four letters would claim
)

// open tells a file from a stream by its first bytes.
func open(r io.Reader) (_ source, err error) {
	defer columns.Recover(&err)
	start, err := io.ReadAll(io.LimitReader(r, int64(len(magic))))
	whole, g := io.MultiReader(bytes.NewReader(start), r), new(guard)
	switch {
	case err != nil:
		return nil, err
	case bytes.HasPrefix(start, []byte(featherV1Magic)):
		return nil, rows.Fault("write it again as version 2", "this is version 1 of Feather, which Rondo does not read")
	case string(start) == magic:
	case len(start) < 4 || string(start[:4]) != continuation && binary.LittleEndian.Uint32(start) >= maxOldSchemaBytes:
		return nil, rows.Fault("give the right --format", "this is not an Arrow IPC file or stream")
	default:
		return ipc.NewReaderFromMessageReader(stream{whole, g}, ipc.WithAllocator(g))
	}
	file, err := inPlace(r)
	if file == nil {
		var data []byte
		data, err = io.ReadAll(whole)
		file = sectionOf(data)
	}
	if err == nil {
		err = g.checkFile(file)
	}
	if err != nil {
		return nil, err
	}
	return ipc.NewFileReader(file, ipc.WithAllocator(g))
}

// inPlace takes r after its magic. It returns nil for a pipe.
func inPlace(r io.Reader) (*io.SectionReader, error) {
	if file, ok := r.(ipc.ReadAtSeeker); ok {
		if place, err := file.Seek(0, io.SeekCurrent); err == nil {
			end, err := file.Seek(0, io.SeekEnd)
			start := place - int64(len(magic))
			return io.NewSectionReader(file, start, end-start), err
		}
	}
	return nil, nil
}

func sectionOf(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}

// A stream is an [ipc.MessageReader]. The library's own reserves whatever a
// length claims, and takes a cut between messages for the end.
type stream struct {
	io.Reader
	guard *guard
}

func (stream) Retain()  {}
func (stream) Release() {}

func (s stream) Message() (*ipc.Message, error) {
	head, err := readHead(s)
	if err != nil {
		return nil, err
	}
	if len(head) == 0 {
		if _, err := io.CopyN(io.Discard, s, 1); err != nil {
			return nil, err
		}
		return nil, rows.Fault("give streams as separate files", "more follows the end of the stream: it is damaged, or several were joined")
	}
	body, err := readClaimed(s, rootOf(head).GetInt64Slot(messageBodyLength, 0))
	if err != nil {
		return nil, err
	}
	if err := s.guard.checkMessage(head, sectionOf(body)); err != nil {
		return nil, err
	}
	return ipc.NewMessage(memory.NewBufferBytes(head), memory.NewBufferBytes(body)), nil
}

// readHead reads a message up to its body. The end marker gives no bytes.
func readHead(r io.Reader) ([]byte, error) {
	length, err := readClaimed(r, 4)
	if string(length) == continuation {
		length, err = readClaimed(r, 4)
	}
	if err != nil {
		return nil, err
	}
	return readClaimed(r, int64(binary.LittleEndian.Uint32(length)))
}

// readClaimed reserves memory only as the bytes arrive.
func readClaimed(r io.Reader, size int64) (data []byte, err error) {
	for int64(len(data)) < size && err == nil {
		more := int(min(size-int64(len(data)), int64(max(3*len(data), 1<<20))))
		data = slices.Grow(data, more)[:len(data)+more]
		_, err = io.ReadFull(r, data[len(data)-more:])
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		// A stream may end without its marker, but so does one that has lost its last batches.
		return nil, columns.Damaged("it ends inside a message, or without the marker that a writer adds when it is closed")
	}
	return slices.Clip(data), err
}
