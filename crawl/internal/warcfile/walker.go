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
}

// ErrFalseCut says that a walk has disproved the cut at which it was to end.
var ErrFalseCut = errors.New("a record holds what looks like further records of the file, so the file cannot be read in parallel")

// File walks a file of some size from one cut to another. If every part of a
// file is walked without an error, then together they are the walk of the whole:
// the first starts at a record, and each has proved that the next does.
func (w *Walker) File(file io.ReaderAt, size, from, to int64, v Visitor) error {
	d := &disk{file: file, at: from, size: size}
	w.stored.load(d, bufferBytes)
	w.visitor, w.end, w.failure, w.damaged = v, to, &d.failure, false
	return w.walk()
}

// Stream walks all of r. Any error of r is returned as it is.
func (w *Walker) Stream(r io.Reader, v Visitor) error {
	w.pipe = stream{source: r, history: w.pipe.history}
	w.stored.load(&w.pipe, bufferBytes)
	w.visitor, w.end, w.failure, w.damaged = v, math.MaxInt64, &w.pipe.failure, false
	return w.walk()
}

func (w *Walker) walk() (err error) {
	for err == nil {
		if w.stored.skipLineEnds(); w.damaged {
			w.stored.search(true)
		}
		at, next := w.stored.offset(), w.stored.next(len(gzipMark))
		switch {
		case len(next) == 0 && *w.failure != nil:
			return *w.failure
		case at > w.end:
			return fmt.Errorf("offset %d: %w", w.end, ErrFalseCut)
		case at == w.end || len(next) == 0:
			return nil
		case IsGzip(next):
			err = w.walkMember(at)
		default:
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
			t.search(false)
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
	if fault != nil {
		w.unpacked.next(bufferBytes) // bad gzip data is the likelier cause, and the better message
	}
	switch failure := w.inflated.failure; {
	case failure == nil:
		return false
	case errors.Is(failure, errGzipCut):
		return errors.Is(fault, errCut) || w.unpacked.offset() == w.inflated.end
	}
	return true
}

func (w *Walker) abandonMember(at Place, used int) error {
	fault := w.inflated.failure
	if used > 0 && !errors.Is(fault, errGzipCut) {
		fault = fmt.Errorf("%w; its earlier records (%d) have been read, and may be damaged too", fault, used)
	}
	// A member that ends in the right place is passed whole, with any archive in it.
	if next := w.stored.next(markBytes); errors.Is(fault, gzip.ErrChecksum) && (len(next) == 0 || IsGzip(next) || IsRecord(next)) {
		return w.report(at, fault)
	}
	return w.settle(&w.stored, w.members.start, at, fault)
}

// settle passes on the verdict on what starts at an offset of t.
func (w *Walker) settle(t *tape, start int64, at Place, fault error) error {
	if fault == nil {
		w.damaged = false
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
