package checkpoint

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
)

const (
	magic   = "RONDOCKP"
	version = 1
	// Every version starts with the magic, its number and their checksum, so that
	// a newer file is never taken for a damaged one.
	preambleBytes = len(magic) + 4 + 4
	// The trailer has the size and the checksum of the index, which it follows.
	trailerBytes = 8 + 4
)

var errNewer = errors.New("a newer release of Rondo wrote it")

func preamble(version uint32) []byte {
	start := binary.LittleEndian.AppendUint32([]byte(magic), version)
	return binary.LittleEndian.AppendUint32(start, crc32.Checksum(start, castagnoli()))
}

// A place is a moment in a run.
type place struct{ job, round int }

func comparePlaces(a, b place) int { return cmp.Or(a.job-b.job, a.round-b.round) }

const (
	namePattern   = "rondo-job%d-round%d.checkpoint"
	partialSuffix = ".partial"
)

func (p place) name() string { return fmt.Sprintf(namePattern, p.job, p.round) }

// placeOf accepts only a name that is exactly one of ours.
func placeOf(name string) (p place, ours bool) {
	_, err := fmt.Sscanf(name, namePattern, &p.job, &p.round)
	return p, err == nil && p.name() == name && p.job > 0 && p.round > 0
}

// An index describes a checkpoint.
type index struct {
	place
	finished bool
	identity []Facts
}

// write returns the size of the file.
func (x index) write(to io.Writer, fill func(*Writer) error) (int64, error) {
	if _, err := to.Write(preamble(version)); err != nil {
		return 0, err
	}
	w := NewWriter(to)
	w.tap.offset = int64(preambleBytes)
	if err := fill(w); err != nil {
		return 0, err
	}
	w.Number(int64(x.job))
	w.Number(int64(x.round))
	w.Flag(x.finished)
	w.Number(int64(len(x.identity)))
	for _, facts := range x.identity {
		w.facts(facts)
	}
	w.Number(int64(len(w.parts)))
	for _, p := range w.parts {
		w.Number(p.size)
		w.Number(int64(p.sum))
	}
	if err := w.EndPart(); err != nil {
		return 0, err
	}
	own := w.parts[len(w.parts)-1]
	_, err := to.Write(binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint64(nil, uint64(own.size)), own.sum))
	return own.offset + own.size + trailerBytes, err
}

// A File is a checkpoint that is open for reading.
type File struct {
	index
	source io.ReaderAt
	parts  []part
	reader Reader
}

// Round returns the last round that was done.
func (f *File) Round() int { return f.round }

// Finished says whether the job stopped in that round.
func (f *File) Finished() bool { return f.finished }

// Part returns a reader, which is valid until the next call. A part that the file lacks is empty.
func (f *File) Part(i int) *Reader {
	var p part
	if i < len(f.parts) {
		p = f.parts[i]
	}
	f.reader.start(f.source, p)
	return &f.reader
}

// Span returns where the parts from first to last lie.
func (f *File) Span(first, last int) (offset, size int64) {
	if last >= len(f.parts) {
		return 0, 0
	}
	return f.parts[first].offset, f.parts[last].offset + f.parts[last].size - f.parts[first].offset
}

// Read checks a file's index. Each part is checked at its End.
func Read(source io.ReaderAt, size int64) (*File, error) {
	if err := checkVersion(source, size); err != nil {
		return nil, err
	}
	end := size - trailerBytes
	if end < int64(preambleBytes) {
		return nil, errCut
	}
	var trailer [trailerBytes]byte
	if n, err := source.ReadAt(trailer[:], end); n < len(trailer) {
		return nil, err
	}
	own := part{size: int64(binary.LittleEndian.Uint64(trailer[:])), sum: binary.LittleEndian.Uint32(trailer[8:])}
	if own.offset = end - own.size; own.size <= 0 || own.offset < int64(preambleBytes) {
		return nil, errCut
	}
	f := &File{source: source}
	if err := f.check(own); err != nil { // before any length in it is trusted
		return nil, err
	}
	return f, f.readIndex(own)
}

func checkVersion(source io.ReaderAt, size int64) error {
	start := make([]byte, preambleBytes)
	if size < int64(len(start)) {
		return errCut
	}
	if n, err := source.ReadAt(start, 0); n < len(start) {
		return err
	}
	switch found := binary.LittleEndian.Uint32(start[len(magic):]); {
	case !bytes.Equal(start, preamble(found)):
		return errChecksum
	case found != version:
		return fmt.Errorf("%w, in format %d, and this one reads format %d", errNewer, found, version)
	}
	return nil
}

func (f *File) readIndex(own part) error {
	r := &f.reader
	r.start(f.source, own)
	f.job, f.round, f.finished = r.Count(math.MaxInt), r.Count(math.MaxInt), r.Flag()
	for n := r.Length(); n > 0 && r.err == nil; n-- {
		f.identity = append(f.identity, r.facts())
	}
	offset := int64(preambleBytes)
	for n := r.Length(); n > 0 && r.err == nil; n-- {
		p := part{offset, int64(r.Count(own.offset - offset)), uint32(r.Number())}
		f.parts, offset = append(f.parts, p), offset+p.size
	}
	if err := r.End(); err != nil || offset == own.offset {
		return err
	}
	return errCut
}

func (f *File) check(p part) error {
	f.reader.start(f.source, p)
	f.reader.skipRest()
	return f.reader.End()
}

func (f *File) verify(ctx context.Context) error {
	for _, p := range f.parts {
		if err := cmp.Or(ctx.Err(), f.check(p)); err != nil {
			return err
		}
	}
	return nil
}
