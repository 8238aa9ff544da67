package warcfile

import (
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/klauspost/compress/gzip"

	"github.com/rondo/rondo/crawl/internal/header"
)

// A Visitor is shown a file's records. An error from it ends the walk.
type Visitor interface {
	// Read may read any part of a record's block, and ignore its errors. Nothing
	// of it is to be trusted unless Sound is the next call.
	Read(fields header.Fields, block io.Reader)
	Sound(at Place) error
	// Damaged is called once for all that lies between two sound records.
	Damaged(at Place, fault error) error
}

// A Walker keeps its buffers, about 1 MiB, from one walk to the next.
type Walker struct {
	stored, unpacked tape
	pipe, inflated   stream
	members          members
	headers          header.Reader
	block            io.LimitedReader

	visitor Visitor
	end     int64
	// failure points to any error of the medium.
	failure *error
	damaged bool
	// amidMembers says that what looks like a plain record may be a damaged
	// member's own, showing through a stored block without its checksum.
	amidMembers bool
}

// ErrFalseCut says that a walk has disproved the cut at which it was to end.
var ErrFalseCut = errors.New("a record holds what looks like further records of the file, so the file cannot be read in parallel")

// File walks a file of some size from one cut to another. If every part of a
// file is walked without an error, then together they are the walk of the whole:
// the first starts at a record, and each has proved that the next does.
func (w *Walker) File(file io.ReaderAt, size, from, to int64, v Visitor) error {
	d := &disk{file: file, at: from, size: size}
	w.stored.load(d, bufferBytes)
	w.visitor, w.end, w.failure = v, to, &d.failure
	return w.walk()
}

// Stream walks all of r. Any error of r is returned as it is.
func (w *Walker) Stream(r io.Reader, v Visitor) error {
	w.pipe = stream{source: r, history: w.pipe.history}
	w.stored.load(&w.pipe, bufferBytes)
	w.visitor, w.end, w.failure = v, math.MaxInt64, &w.pipe.failure
	return w.walk()
}

func (w *Walker) walk() (err error) {
	for w.damaged, w.amidMembers = false, false; err == nil; {
		if w.stored.skipLineEnds(); w.damaged && w.amidMembers {
			w.stored.search(gzipMembers)
		} else if w.damaged {
			w.stored.search(gzipMembers | plainRecords)
		}
		at, next := w.stored.offset(), w.stored.next(markBytes)
		switch {
		case len(next) == 0 && *w.failure != nil:
			return *w.failure
		case at > w.end:
			return fmt.Errorf("offset %d: %w", w.end, ErrFalseCut)
		case at == w.end || len(next) == 0:
			return nil
		case IsGzip(next):
			// In a search, it may be only the compressed body of a plain record.
			w.amidMembers = w.amidMembers || !w.damaged
			err = w.walkMember(at)
		default:
			w.amidMembers = w.amidMembers && !isVersion(next)
			err = w.settle(&w.stored, at, Place{Offset: at}, w.record(&w.stored))
		}
	}
	return err
}

func (w *Walker) walkMember(offset int64) error {
	m, t := &w.members, &w.unpacked
	m.stored, m.limit = &w.stored, w.end
	at := Place{Offset: offset, Gzipped: true}
	if fault := m.open(); fault != nil {
		return w.settle(&w.stored, offset, at, fault)
	}
	w.inflated = stream{source: m, history: w.inflated.history}
	t.load(&w.inflated, bufferBytes)
	t.skipLineEnds()
	for first, used := t.offset(), 0; ; {
		if t.skipLineEnds(); w.damaged {
			t.search(plainRecords)
		}
		start := t.offset()
		if m.firstOfMember = start == first; !m.firstOfMember {
			at.Within = start
		}
		fault := errCut
		if len(t.next(1)) > 0 {
			fault = w.record(t)
		} else if w.inflated.failure == nil {
			return nil
		}
		if w.isLost(fault) {
			return w.abandonMember(at, used)
		}
		if fault == nil {
			used++
		}
		if err := w.settle(t, start, at, fault); err != nil {
			return err
		}
	}
}

// isLost says whether a failure of the inflater takes the record just read with it.
func (w *Walker) isLost(fault error) bool {
	inTheClear := fault == nil && isVersion(w.unpacked.next(markBytes))
	if !inTheClear {
		w.unpacked.next(bufferBytes) // to bring out any failure that lies just ahead
	}
	switch failure := w.inflated.failure; {
	case failure == nil:
		return false
	case errors.Is(failure, errGzipCut):
		return !inTheClear
	}
	return true
}

func (w *Walker) abandonMember(at Place, used int) error {
	fault := w.inflated.failure
	if used > 0 && !errors.Is(fault, errGzipCut) {
		fault = fmt.Errorf("%w; its earlier records (%d) have been read, and may be damaged too", fault, used)
	}
	// A member that ends in the right place is passed whole, with any archive in it.
	whole := errors.Is(fault, gzip.ErrChecksum) && w.members.endsAtItsTrailer()
	if next := w.stored.next(markBytes); whole && (len(next) == 0 || IsGzip(next) || IsRecord(next)) {
		w.amidMembers = w.amidMembers && !IsRecord(next)
		return w.report(at, fault)
	}
	return w.settle(&w.stored, w.members.start, at, fault)
}

// settle passes on the verdict on what starts at an offset of t.
func (w *Walker) settle(t *tape, start int64, at Place, fault error) error {
	if fault == nil {
		w.damaged, w.amidMembers = false, at.Gzipped
		return w.visitor.Sound(at)
	}
	if t.returnTo(start + 1); t == &w.stored && t.offset() > w.end {
		t.moveTo(w.end)
	}
	if passed := t.offset() - start; passed > 1 {
		fault = fmt.Errorf("%w; any records in the next %d bytes are lost with it", fault, passed)
	}
	return w.report(at, fault)
}

func (w *Walker) report(at Place, fault error) error {
	if *w.failure != nil {
		return *w.failure
	}
	if w.damaged {
		return nil
	}
	w.damaged = true
	return w.visitor.Damaged(at, fault)
}
