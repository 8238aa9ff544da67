package warcfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
)

// members unpacks one gzip member, and those after it only while a record is
// unfinished, as it is when a compressor cuts by size. So the checksum of a
// record's own member is known before anything of the next is touched.
type members struct {
	stored *tape
	limit  int64 // no member that starts here is joined
	gzip   gzip.Reader

	// start is the current member's stored offset.
	start         int64
	size          uint32 // that it has unpacked to, as its trailer counts
	ended, closed bool
	// midRecord asks for further members. If the record is firstOfMember, one
	// that starts a record is refused: then it is the length that is wrong.
	midRecord, firstOfMember bool
}

func (m *members) open() error {
	m.start, m.size, m.ended, m.closed = m.stored.offset(), 0, false, false
	err := m.gzip.Reset(m.stored.Reader)
	m.gzip.Multistream(false)
	return explain(err)
}

func (m *members) Read(p []byte) (n int, err error) {
	for n == 0 && err == nil {
		switch {
		case !m.ended:
			n, err = m.fill(p)
		case m.closed || !m.midRecord || m.stored.offset() >= m.limit || !IsGzip(m.stored.next(len(gzipMark))):
			err = io.EOF
		default:
			n, err = m.join(p)
		}
	}
	return n, err
}

func (m *members) join(p []byte) (int, error) {
	if err := m.open(); err != nil {
		return 0, err
	}
	n, err := m.fill(p)
	if m.firstOfMember && IsRecord(p[:n]) {
		m.stored.moveTo(m.start)
		m.ended, m.closed = true, true
		return 0, io.EOF
	}
	m.firstOfMember = m.firstOfMember && n == 0
	return n, err
}

// fill reads all that p holds, so that a small member is checked before any of it is used.
func (m *members) fill(p []byte) (n int, err error) {
	for n < len(p) && err == nil {
		var more int
		more, err = m.gzip.Read(p[n:])
		n, m.size = n+more, m.size+uint32(more)
	}
	switch {
	case errors.Is(err, io.EOF):
		m.ended, err = true, nil
	case err != nil && !errors.Is(err, io.ErrUnexpectedEOF):
		n = 0
	}
	return n, explain(err)
}

// endsAtItsTrailer is false if the inflater has run past a cut, and stopped at a later member's.
func (m *members) endsAtItsTrailer() bool {
	const sizeBytes = 4
	end := m.stored.offset()
	defer m.stored.moveTo(end)
	m.stored.moveTo(end - sizeBytes)
	size := m.stored.next(sizeBytes)
	return len(size) == sizeBytes && binary.LittleEndian.Uint32(size) == m.size
}

var errGzipCut = errors.New("the gzip data is cut short")

func explain(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return errGzipCut
	}
	return fmt.Errorf("the gzip data is damaged: %w", err)
}
