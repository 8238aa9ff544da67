package rows

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/rondo/rondo/internal/input"
)

// headBytes has room for the longest row and its line end.
const headBytes = MaxRowBytes + 2

// Reader shows the head of a file, to guess from, and then hands out its rows.
type Reader struct {
	// Decoded says that the text was turned into UTF-8 from something else.
	Decoded bool
	// Lines counts the lines that were discarded.
	Lines int64
	// Suspects is set by Scan, alike for any number of threads.
	Suspects Suspects

	name    string
	source  io.Reader
	pending []byte // read but not handed out
	err     error  // why source has no more: io.EOF or a failure
	damage  error  // a failure within the head, which may explain a bad row above it
}

// NewReader reads source, which messages call name.
func NewReader(name string, source io.Reader) *Reader {
	return &Reader{name: name, source: source}
}

// Encoding looks up the name of an encoding. With no name, bytes stay as they are.
func Encoding(name string) (encoding.Encoding, error) {
	if name == "" {
		return encoding.Nop, nil
	}
	e, err := htmlindex.Get(name)
	if err != nil || e == encoding.Replacement {
		return nil, fmt.Errorf("unknown encoding %s: try utf-8, utf-16le, windows-1252 or shift_jis", input.Quote(name))
	}
	if e == unicode.UTF8 {
		return encoding.Nop, nil
	}
	return e, nil
}

// Decode turns the text into UTF-8, by its byte-order mark or else from the
// named encoding. It must come before any text is discarded.
func (r *Reader) Decode(name string) error {
	e, err := Encoding(name)
	if err != nil {
		return err
	}
	head, _ := r.Head()
	if bytes.HasPrefix(head, []byte(byteOrderMark)) {
		r.pending = r.pending[len(byteOrderMark):]
		return nil
	}
	if e == encoding.Nop && !bytes.HasPrefix(head, []byte("\xff\xfe")) && !bytes.HasPrefix(head, []byte("\xfe\xff")) {
		return nil
	}
	stored := *r
	*r = Reader{name: r.name, Decoded: true}
	r.source = transform.NewReader(&stored, unicode.BOMOverride(e.NewDecoder()))
	return nil
}

// CheckDecoded refuses the character that a decoder puts for bytes that it
// cannot read, since it would make different names equal.
func CheckDecoded(text []byte) error {
	if bytes.Contains(text, []byte("\uFFFD")) {
		return Fault("if the file is not cut short, give the right --encoding", "%s has bytes that are not valid in its encoding", input.Quote(text))
	}
	return nil
}

// Read gives all that r has yet to hand out.
func (r *Reader) Read(p []byte) (int, error) {
	n := copy(p, r.pending)
	r.pending = r.pending[n:]
	if n += len(r.fill(p[n:n:len(p)])); n == 0 {
		return 0, r.err
	}
	return n, nil
}

// Head returns the start of the text that is left, and whether that is all of
// it. Its size does not depend on how reads arrive, so no guess does.
func (r *Reader) Head() (text []byte, final bool) {
	for len(r.pending) < headBytes && r.err == nil {
		size := min(max(16*len(r.pending), 4<<10), headBytes)
		r.pending = r.fill(slices.Grow(r.pending, size-len(r.pending))[:len(r.pending):size])
	}
	if final = errors.Is(r.err, io.EOF); !final {
		r.damage = r.err
	}
	return r.pending, final
}

// Discard drops whole lines from the start of the head.
func (r *Reader) Discard(size int) {
	dropped := r.pending[:size]
	r.pending = r.pending[size:]
	r.Lines += countLineEnds(dropped)
	if size > 0 && dropped[size-1] != '\n' && dropped[size-1] != '\r' {
		r.Lines++
	}
}

// Err returns why reading stopped, if it has: io.EOF or a failure.
func (r *Reader) Err() error { return r.err }

// Locate adds the file and the line to err. Line 1 is the first not discarded.
func (r *Reader) Locate(line int64, err error) *input.Error {
	located := input.Error{Err: err}
	if fault := new(input.Error); errors.As(err, &fault) && fault.File == "" {
		located = *fault
	}
	if r.damage != nil && !errors.Is(err, r.damage) {
		located.Fix = fmt.Sprintf("get a sound copy of the file, since further on %v", r.damage)
	}
	located.File, located.Line = r.name, r.Lines+line
	return &located
}

// fill reads into the spare capacity of buffer until it is full or the source
// ends. io.ReadFull would not tell a short file from a cut one.
func (r *Reader) fill(buffer []byte) []byte {
	for len(buffer) < cap(buffer) && r.err == nil {
		var n int
		n, r.err = r.source.Read(buffer[len(buffer):cap(buffer)])
		buffer = buffer[:len(buffer)+n]
	}
	return buffer
}
