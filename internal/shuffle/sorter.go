package shuffle

import (
	"encoding/binary"
	"unsafe"

	"github.com/rondo/rondo/internal/hugemem"
)

// A Sorter turns records in any order into runs. It keeps its buffer between
// uses. The zero value is ready for Start.
type Sorter struct {
	spool  *Spool
	limit  int
	runs   []Run
	writer Writer

	// Entries fill the buffer from its start, and their records from its end.
	buffer  []byte
	entries []entry
	free    int // where the records start
}

// An entry stands for a record: its key, its value's length, and its value.
type entry struct {
	word         uint64 // a part of the key: see wordOf
	at, keyBytes uint32
}

const (
	// EntryBytes is what a record takes beside its own bytes: an entry, and room for a copy.
	EntryBytes  = 2 * int(unsafe.Sizeof(entry{}))
	lengthBytes = 4
	// A larger buffer would sort more slowly, for its cache misses.
	mostBufferBytes  = 64 << 20
	leastBufferBytes = 64 << 10
)

// Start begins a set of runs in a spool, with a buffer of up to memory bytes.
func (s *Sorter) Start(spool *Spool, memory int) {
	s.spool, s.limit, s.runs = spool, min(memory, mostBufferBytes), nil
	if len(s.buffer) > s.limit {
		s.buffer, s.entries = nil, nil
	}
	s.entries, s.free = s.entries[:0], len(s.buffer)
}

// Add copies a record.
func (s *Sorter) Add(key, value []byte) error {
	size := len(key) + lengthBytes + len(value)
	if s.free-size < (len(s.entries)+1)*EntryBytes {
		if err := s.flush(); err != nil {
			return err
		}
		if s.grow(); s.free-size < EntryBytes {
			return s.addAlone(key, value)
		}
	}
	s.free -= size
	record := s.buffer[s.free:]
	copy(record, key)
	binary.LittleEndian.PutUint32(record[len(key):], uint32(len(value)))
	copy(record[len(key)+lengthBytes:], value)
	s.entries = append(s.entries, entry{wordOf(key), uint32(s.free), uint32(len(key))})
	return nil
}

// grow takes long steps, which leave little garbage, and keeps small jobs small.
func (s *Sorter) grow() {
	const step = 8
	size := s.limit
	for size/step > max(len(s.buffer), leastBufferBytes) {
		size /= step
	}
	if size <= len(s.buffer) {
		return
	}
	s.buffer, s.entries = nil, nil
	const bytesEach = int(unsafe.Sizeof(entry{}))
	s.entries = hugemem.MakeThrifty[entry]((size + bytesEach - 1) / bytesEach)[:0]
	s.buffer, s.free = unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s.entries))), size), size
}

func (s *Sorter) addAlone(key, value []byte) (err error) {
	s.writer.Start(s.spool)
	if err = s.writer.add(key, value); err == nil {
		s.runs, err = s.writer.Finish(s.runs)
	}
	return err
}

func (s *Sorter) flush() (err error) {
	n := len(s.entries)
	if n == 0 {
		return nil
	}
	sortEntries(s.buffer, s.entries, s.entries[n:2*n], 0)
	s.writer.Start(s.spool)
	// Small runs are many, and each reducer reads a part of each.
	s.writer.blockBytes = min(max((len(s.buffer)-s.free)/256, leastBlockBytes), mostBlockBytes)
	for _, e := range s.entries {
		record := s.buffer[e.at:]
		value := record[e.keyBytes+lengthBytes:][:binary.LittleEndian.Uint32(record[e.keyBytes:])]
		if err := s.writer.add(record[:e.keyBytes], value); err != nil {
			return err
		}
	}
	s.entries, s.free = s.entries[:0], len(s.buffer)
	s.runs, err = s.writer.Finish(s.runs)
	return err
}

// Finish returns the runs since Start, in order.
func (s *Sorter) Finish() ([]Run, error) {
	err := s.flush()
	return s.runs, err
}
