package shuffle

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"slices"
	"sync/atomic"

	"github.com/klauspost/compress/s2"
)

// A File is temporary. Closing it removes it.
type File interface {
	io.ReaderAt
	io.WriterAt
	io.Closer
}

// A Store is the memory and the disk that some spools share.
type Store struct {
	// Memory is how many bytes of blocks need not go to files.
	Memory int64
	Create func() (File, error)
	// Spilled counts the bytes that went to files.
	Spilled atomic.Int64

	held atomic.Int64
}

// ErrDamaged means that a temporary file does not hold what was written to it.
var ErrDamaged = errors.New("a temporary file is damaged; check its disk, or give another folder with --temp")

// A Spool holds blocks. One goroutine appends them, and then many may read.
// The first stay in memory, and are addressed by number. Once one has gone to
// the file all others follow, and their addresses go on in bytes.
type Spool struct {
	store     *Store
	memory    [][]byte
	room      int64 // for further blocks in memory
	file      File
	fileBytes int64
}

// NewSpool returns an empty spool, which must be closed.
func (s *Store) NewSpool() *Spool { return &Spool{store: s, room: math.MaxInt64} }

// Limit keeps the spool's own blocks in memory within a size.
func (s *Spool) Limit(bytes int64) { s.room = bytes }

// In a file, a block follows its compressed length and its checksum.
const headerBytes = 8

// checksum covers the offset, so that a sound block in the wrong place fails.
func checksum(offset int64, packed []byte) uint32 { return crc32.ChecksumIEEE(packed) ^ uint32(offset) }

func (s *Spool) end() int64 { return int64(len(s.memory)) + s.fileBytes }

// append copies a block. Room is reused between calls.
func (s *Spool) append(block []byte, room *[]byte) error {
	if s.file == nil {
		if s.room -= int64(len(block)); s.store.held.Add(int64(len(block))) <= s.store.Memory && s.room >= 0 {
			s.memory = append(s.memory, bytes.Clone(block))
			return nil
		}
		s.store.held.Add(-int64(len(block)))
		file, err := s.store.Create()
		if err != nil {
			return err
		}
		s.file = file
	}
	*room = slices.Grow((*room)[:0], headerBytes+s2.MaxEncodedLen(len(block)))
	frame := (*room)[:cap(*room)]
	packed := s2.Encode(frame[headerBytes:], block)
	binary.LittleEndian.PutUint32(frame, uint32(len(packed)))
	binary.LittleEndian.PutUint32(frame[4:], checksum(s.fileBytes, packed))
	frame = frame[:headerBytes+len(packed)]
	if _, err := s.file.WriteAt(frame, s.fileBytes); err != nil {
		return err
	}
	s.fileBytes += int64(len(frame))
	s.store.Spilled.Add(int64(len(frame)))
	return nil
}

// read returns a block of at most limit bytes, and the address of the next.
// The block may lie in buffer. Room is reused between calls.
func (s *Spool) read(address int64, limit int, buffer, room *[]byte) (block []byte, next int64, err error) {
	offset := address - int64(len(s.memory))
	if offset < 0 {
		return s.memory[address], address + 1, nil
	}
	header, err := s.readAt(room, offset, headerBytes)
	if err != nil {
		return nil, 0, err
	}
	size, sum := int64(binary.LittleEndian.Uint32(header)), binary.LittleEndian.Uint32(header[4:])
	if size == 0 || size > int64(s2.MaxEncodedLen(limit)) {
		return nil, 0, ErrDamaged
	}
	packed, err := s.readAt(room, offset+headerBytes, int(size))
	if err != nil {
		return nil, 0, err
	}
	if checksum(offset, packed) != sum {
		return nil, 0, ErrDamaged
	}
	if cap(*buffer) < limit {
		*buffer = make([]byte, limit)
	}
	if block, err = s2.Decode(*buffer, packed); err != nil {
		return nil, 0, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return block, address + headerBytes + size, nil
}

func (s *Spool) readAt(room *[]byte, offset int64, size int) ([]byte, error) {
	*room = slices.Grow((*room)[:0], size)[:size]
	n, err := s.file.ReadAt(*room, offset)
	switch {
	case n == size:
		return *room, nil
	case errors.Is(err, io.EOF):
		return nil, ErrDamaged
	}
	return nil, err
}

// Close frees the blocks. None of the spool's runs may be read afterwards.
func (s *Spool) Close() {
	for _, block := range s.memory {
		s.store.held.Add(-int64(len(block)))
	}
	if s.file != nil {
		s.file.Close() // nothing in it is wanted any more
	}
	s.memory, s.file = nil, nil
}
