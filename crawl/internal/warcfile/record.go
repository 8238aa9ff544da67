package warcfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/rondo/rondo/crawl/internal/header"
	"github.com/rondo/rondo/internal/input"
)

// maxHeaderBytes leaves room for the data: URLs that browsers' captures have.
const maxHeaderBytes = 1 << 20

var errCut = errors.New("the record is cut short")

// record shows the record at t to the visitor, and returns what is wrong with it.
func (w *Walker) record(t *tape) (fault error) {
	w.members.midRecord = true
	defer func() { w.members.midRecord = false }()
	if next := t.next(markBytes); !isVersion(next) {
		return fmt.Errorf("no WARC record starts here: found %s", input.Quote(next))
	}
	_, fields, err := w.headers.Read(t.Reader, maxHeaderBytes)
	if errors.Is(err, header.ErrTooLong) {
		return fmt.Errorf("the WARC header is too long: it has more than %d MiB, or too many lines", maxHeaderBytes>>20)
	} else if err != nil {
		return fmt.Errorf("%w in its header", errCut)
	}
	length, fault := check(fields)
	if fault != nil {
		return fault
	}
	end := t.offset() + length
	if d, ok := t.medium.(*disk); !ok || end <= d.size {
		w.block = io.LimitedReader{R: t.Reader, N: length}
		w.visitor.Read(fields, &w.block)
		t.moveTo(end)
	}
	if t.offset() != end {
		return fmt.Errorf("%w, or its Content-Length, %d, is too large", errCut, length)
	}
	w.members.midRecord = false
	if !atRecordEnd(t) {
		return fmt.Errorf("the record does not end where its Content-Length, %d, says", length)
	}
	return nil
}

// check returns the length of the block. It is strict enough to notice a header
// that breaks off and runs into the next record's.
func check(fields header.Fields) (length int64, fault error) {
	for _, field := range fields {
		if field.Name == "" {
			return 0, fmt.Errorf("the WARC header has a line that is no field: %s", input.Quote(field.Value))
		}
	}
	for _, name := range [...]string{"WARC-Type", "WARC-Record-ID", "WARC-Target-URI", "WARC-Date", "Content-Length"} {
		first := fields.Get(name)
		for _, field := range fields {
			if field.Is(name) && field.Value != first {
				return 0, fmt.Errorf("the WARC header has two values for %s", name)
			}
		}
	}
	if fields.Get("WARC-Type") == "" {
		return 0, errors.New("the WARC header has no WARC-Type")
	}
	text := fields.Get("Content-Length")
	size, err := strconv.ParseUint(text, 10, 60)
	if err != nil {
		return 0, fmt.Errorf("the WARC header's Content-Length is %s, which is no size", input.Quote(text))
	}
	return int64(size), nil
}

// atRecordEnd wants either the two line ends of the standard, or any number and
// then the start of a record or the end of the data.
func atRecordEnd(t *tape) bool {
	standard := bytes.Equal(t.next(4), []byte("\r\n\r\n"))
	t.skipLineEnds()
	next := t.next(len(recordMark))
	return standard || strings.HasPrefix(recordMark, string(next)) || IsGzip(next)
}
