package lines

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/iterate"
)

// chunkBytes is read at once, and stays in the cache while it is mapped.
const chunkBytes = 128 << 10

// A reader feeds the lines of a split's pieces.
type reader[K any] struct {
	Files
	feed    *iterate.Feed[K, string]
	numbers bool
	keyOf   func(file string, line int64) K
	buffer  []byte

	piece
	line int64 // counted from the piece's first, unless numbers are wanted
	left int64 // a line that starts further on than this is the next piece's
}

func (r *reader[K]) read(ctx context.Context, p piece) (err error) {
	r.piece, r.line, r.left = p, 1, math.MaxInt64
	r.feed.Where = func() string { return r.where(ctx) }
	if r.numbers {
		above, err := p.linesAbove(ctx)
		if err != nil {
			return err
		}
		r.line += above
	}
	if !p.isWhole() {
		return r.readSpan(ctx)
	}
	content, err := input.Opener{Progress: r.feed.Advance, Raw: r.raw}.Open(input.Within(ctx, r.feed), p.path)
	if err != nil {
		return err
	}
	defer content.Close()
	if !r.exact && hasMark(content.Head()) {
		return r.scan(transform.NewReader(content, unicode.BOMOverride(encoding.Nop.NewDecoder())), false)
	}
	return r.scan(content, false)
}

func hasMark(head []byte) bool {
	return slices.ContainsFunc([]string{"\uFEFF", "\xff\xfe", "\xfe\xff"}, func(mark string) bool { return bytes.HasPrefix(head, []byte(mark)) })
}

func (r *reader[K]) where(ctx context.Context) string {
	var above int64
	if !r.numbers {
		var err error
		if above, err = r.linesAbove(ctx); err != nil {
			return input.NameOf(r.path)
		}
	}
	return fmt.Sprintf("%s:%d", input.NameOf(r.path), above+r.line)
}

func (r *reader[K]) readSpan(ctx context.Context) error {
	file, err := r.open(ctx)
	if err != nil {
		return err
	}
	defer file.Close()
	start, end := r.span()
	if !r.isLast() {
		r.left = end - start
	}
	stored := &spanReader{io.NewSectionReader(file, start, math.MaxInt64-start), end - start, r.feed.Advance}
	return r.scan(stored, r.number > 0)
}

// A spanReader reports the bytes of a span, and goes on past it.
type spanReader struct {
	io.Reader
	unread  int64
	advance func(int64)
}

func (s *spanReader) Read(p []byte) (int, error) {
	n, err := s.Reader.Read(p)
	within := min(int64(n), s.unread)
	s.advance(within)
	if s.unread -= within; s.unread > 0 && errors.Is(err, io.EOF) {
		return n, errors.New("the file became shorter while it was being read")
	}
	return n, err
}

// scan feeds lines until none is left to the piece. If skipping, the text
// starts inside a line of the piece before.
func (r *reader[K]) scan(source io.Reader, skipping bool) error {
	if r.buffer == nil {
		r.buffer = make([]byte, chunkBytes)
	}
	text, midLine := r.buffer[:0], false
	for r.left >= 0 || midLine {
		var err error
		// A pipe gives less, but where wrapped lines are cut must not depend on that.
		for goal := len(text) + chunkBytes; len(text) < goal && err == nil; {
			var n int
			text = slices.Grow(text, goal-len(text))
			n, err = source.Read(text[len(text):goal])
			text = text[:len(text)+n]
		}
		atEnd := errors.Is(err, io.EOF)
		if err != nil && !atEnd {
			return &input.Error{File: input.NameOf(r.path), Err: err}
		}
		r.buffer = text
		if skipping {
			at := bytes.IndexByte(text, '\n')
			if skipping = at < 0; skipping {
				at = len(text) - 1
			}
			text, r.left = text[:copy(text, text[at+1:])], r.left-int64(at+1)
		}
		size := r.wholeRecords(text, atEnd)
		if midLine, err = r.put(string(text[:size]), midLine); err != nil || atEnd {
			return err
		}
		if size > 0 {
			text = text[:copy(text, text[size:])]
		}
		if r.left >= 0 || midLine {
			if err := r.makeRoom(len(text)); err != nil {
				return err
			}
		}
	}
	return nil
}

// wholeRecords measures the records in text, of which only the last chunk is new.
func (r *reader[K]) wholeRecords(text []byte, atEnd bool) int {
	old := max(0, len(text)-chunkBytes)
	if atEnd {
		return len(text)
	}
	at := bytes.LastIndexByte(text[old:], '\n')
	if at < 0 && r.wrapped {
		at = bytes.LastIndexAny(text[old:], " \t\v\f\r")
	}
	if at < 0 {
		return 0
	}
	return old + at + 1
}

// put says whether text has ended inside a line.
func (r *reader[K]) put(text string, midLine bool) (bool, error) {
	name := input.NameOf(r.path)
	for text != "" && (r.left >= 0 || midLine) {
		line, rest, ended := text, "", false
		if at := strings.IndexByte(text, '\n'); at >= 0 {
			line, rest, ended = text[:at], text[at+1:], true
		}
		if !r.exact {
			line = strings.TrimSuffix(line, "\r")
		}
		if err := r.feed.Put(r.keyOf(name, r.line), line); err != nil {
			return false, err
		}
		if ended {
			r.line++
		}
		text, r.left, midLine = rest, r.left-int64(len(text)-len(rest)), !ended
	}
	return midLine, nil
}

// makeRoom is for the start of a record whose end has not been read.
func (r *reader[K]) makeRoom(bytes int) error {
	const copies = 4
	limit := r.feed.MaxRecordBytes()
	if bytes <= limit {
		return r.feed.Reserve(copies * bytes)
	}
	what, fix := "line", "give more --memory"
	if r.wrapped {
		what = "word"
	}
	if limit >= 1<<30 {
		fix = "break it up"
	}
	return &input.Error{File: r.feed.Where(), Err: fmt.Errorf("a %s is longer than the limit of %d bytes", what, limit), Fix: fix}
}
