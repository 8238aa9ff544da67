package warcfile

import (
	"errors"
	"io"
)

// A medium is a reader that can move.
type medium interface {
	io.Reader
	position() int64
	// moveTo goes as near to an offset as it can.
	moveTo(offset int64)
}

// A disk is a medium that can move anywhere.
type disk struct {
	file     io.ReaderAt
	at, size int64
	failure  error
}

func (d *disk) position() int64     { return d.at }
func (d *disk) moveTo(offset int64) { d.at = min(offset, d.size) }

func (d *disk) Read(p []byte) (int, error) {
	if d.at == d.size {
		return 0, io.EOF
	}
	p = p[:min(int64(len(p)), d.size-d.at)]
	n, err := d.file.ReadAt(p, d.at)
	if d.at += int64(n); n == len(p) {
		return n, nil
	}
	if d.failure = err; errors.Is(err, io.EOF) {
		d.failure = errors.New("the file became shorter while it was read")
	}
	return n, d.failure
}

// historyBytes is fixed, so that what is recovered does not depend on a budget.
const historyBytes = 512 << 10

// A stream is a medium that can go back over the last historyBytes.
type stream struct {
	source  io.Reader
	history []byte // a ring
	at, end int64
	failure error
}

func (s *stream) position() int64 { return s.at }

func (s *stream) moveTo(offset int64) {
	for s.at = max(min(offset, s.end), s.end-historyBytes); s.at < offset; {
		err := s.extend()
		if s.at = min(offset, s.end); err != nil && s.at < offset {
			return
		}
	}
}

func (s *stream) Read(p []byte) (int, error) {
	if s.at == s.end {
		if err := s.extend(); s.at == s.end {
			return 0, err
		}
	}
	held := s.history[s.at%historyBytes:]
	n := copy(p, held[:min(int64(len(held)), s.end-s.at)])
	s.at += int64(n)
	return n, nil
}

// extend reads more into the history. The end of the source need not be final.
func (s *stream) extend() error {
	if s.failure != nil {
		return s.failure
	}
	if s.history == nil {
		s.history = make([]byte, historyBytes)
	}
	free := s.history[s.end%historyBytes:]
	n, err := s.source.Read(free[:min(len(free), bufferBytes)])
	if s.end += int64(n); err != nil && !errors.Is(err, io.EOF) {
		s.failure = err
	}
	return err
}
