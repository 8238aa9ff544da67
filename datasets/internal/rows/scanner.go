// Package rows splits delimited text into rows and fields, on many cores. It
// knows delimiters, quotes, line ends, encodings and numbers, and leaves the
// meaning of the columns to its callers.
package rows

import (
	"bytes"
	"cmp"
	"fmt"

	"github.com/rondo/rondo/internal/input"
)

// The limits bound the memory and time that a file of another kind can take.
const (
	MaxRowBytes = 2 << 20
	MaxColumns  = 1 << 16
)

// Two delimiters have a special meaning.
const (
	Blanks    = ' '  // any run of spaces and tabs
	WholeLine = '\n' // each line is one field
)

const byteOrderMark = "\xef\xbb\xbf"

// Dialect says how rows are written.
type Dialect struct {
	Delimiter byte
	// Raw text has no quotes and no comments, and spaces are part of a field.
	Raw bool
	// NoComments makes a line that starts with "# " a row like any other.
	NoComments bool
	// A line of Verbatim fields is a whole row, and its spaces and quotes are
	// part of the fields, but for quotes that enclose one. 0 means no line is.
	Verbatim int
	// RowBytes, unless 0, raises MaxRowBytes for Raw text.
	RowBytes int
}

func (d Dialect) maxRowBytes() int { return cmp.Or(d.RowBytes, MaxRowBytes) }

// Scanner steps through the rows of a piece of text without allocating.
type Scanner struct {
	Fields  [][]byte // of the current row, valid until the next
	Line    int64    // where the current row starts, counted from 1
	Start   int      // the offset of the current row
	Skipped int64    // comments and empty rows passed
	Block   int      // which block of [Reader.Scan] this is, counted from 0

	dialect  Dialect
	text     []byte
	final    bool  // the end of text ends a row
	pos      int   // the offset of the next row
	lines    int64 // before pos
	err      error
	unquoted []byte // holds the fields that had doubled quotes
	suspects Suspects

	delimiter, tab, lf, cr, nul finder
}

// NewScanner scans text. Unless text is final, more may follow it, and a last
// row that might go on is left unread.
func NewScanner(d Dialect, text []byte, final bool) *Scanner {
	s := new(Scanner)
	s.Reset(d, text, final)
	return s
}

// Reset is NewScanner with the memory of s.
func (s *Scanner) Reset(d Dialect, text []byte, final bool) {
	*s = Scanner{
		Fields: s.Fields[:0], unquoted: s.unquoted, dialect: d, text: text, final: final,
		delimiter: finder{d.Delimiter, -1}, tab: finder{'\t', -1},
		lf: finder{'\n', -1}, cr: finder{'\r', -1}, nul: finder{0, -1},
	}
}

// Next moves to the next row that holds anything. It returns false at the end
// of the text or at a fault.
func (s *Scanner) Next() bool {
	for s.scanRow() {
		if Filled(s.Fields) > 0 {
			return true
		}
		s.Skipped++
	}
	return false
}

// NextOrEmpty is Next without passing over any row.
func (s *Scanner) NextOrEmpty() bool { return s.scanRow() }

// Passed returns the bytes and the lines above the next row.
func (s *Scanner) Passed() (size int, lines int64) { return s.pos, s.lines }

// Err returns the fault that stopped Next, which lies in the row at Line.
func (s *Scanner) Err() error { return s.err }

// Text returns the current row as it is written.
func (s *Scanner) Text() []byte { return bytes.TrimRight(s.text[s.Start:s.pos], "\r\n") }

// Rest returns the text after the current row, for a faster parser to take
// whole lines from.
func (s *Scanner) Rest() []byte { return s.text[s.pos:] }

// Advance passes over the lines that were taken from Rest.
func (s *Scanner) Advance(size, lines int) {
	s.pos += size
	s.lines += int64(lines)
}

// Filled counts fields up to the last that is not empty.
func Filled(fields [][]byte) int {
	n := len(fields)
	for n > 0 && len(fields[n-1]) == 0 {
		n--
	}
	return n
}

// scanRow reads one row, which may be empty or a comment.
func (s *Scanner) scanRow() bool {
	if s.pos == len(s.text) || s.err != nil {
		return false
	}
	s.Start, s.Line = s.pos, s.lines+1
	s.Fields, s.unquoted = s.Fields[:0], s.unquoted[:0]
	end, breaks := s.split()
	switch {
	case s.nul.next(s.text, s.Start) < end:
		s.err = Fault("if it is UTF-16 without a byte-order mark, give --encoding utf-16le or utf-16be",
			"a NUL byte: this is not a text file, or it is damaged")
	case end-s.Start > MaxRowBytes && end-s.Start > s.dialect.maxRowBytes() && s.err == nil:
		s.err = Fault("", "the row is longer than the limit of %d MiB", s.dialect.maxRowBytes()>>20)
	}
	next := end + lineEndSize(s.text[end:])
	mayGoOn := next == len(s.text) && s.text[next-1] != '\n' || end == len(s.text)
	if s.err != nil || mayGoOn && !s.final {
		return false
	}
	s.pos = next
	s.lines += breaks + 1
	return true
}

// split fills Fields. It returns where the row ends and the number of line
// breaks inside its quotes.
func (s *Scanner) split() (end int, breaks int64) {
	text, at, raw := s.text, s.pos, s.dialect.Raw
	end = s.lineEnd(at)
	if !raw {
		// Files that were joined keep their marks.
		at = end - len(bytes.TrimPrefix(text[at:end], []byte(byteOrderMark)))
		if !s.dialect.NoComments && IsComment(text[at:end]) {
			return end, 0
		}
	}
	if s.dialect.Verbatim > 0 && s.splitVerbatim(text[at:end]) {
		return end, 0
	}
	for {
		at = s.skipPadding(at)
		if at == end && s.dialect.Delimiter == Blanks {
			return end, breaks
		}
		if len(s.Fields) == MaxColumns {
			s.err = Fault("", "the row has more than the limit of %d columns", MaxColumns)
			return end, breaks
		}
		after := at
		if at < end && text[at] == '"' && !raw {
			if after = s.quotedField(at); after > end {
				breaks += countLineEnds(text[at:after])
				end = s.lineEnd(after)
			}
		}
		if after == at {
			after = min(s.fieldEnd(at), end)
			s.Fields = append(s.Fields, s.trimPadding(text[at:after]))
		}
		if after == end || s.err != nil {
			return end, breaks
		}
		at = after + 1
	}
}

func (s *Scanner) splitVerbatim(line []byte) bool {
	delimiter := []byte{s.dialect.Delimiter}
	if bytes.Count(line, delimiter) != s.dialect.Verbatim-1 || len(bytes.TrimLeft(line, " \t")) == 0 {
		return false
	}
	for field := range bytes.SplitSeq(line, delimiter) {
		s.Fields = append(s.Fields, Unquote(field))
	}
	return true
}

func (s *Scanner) lineEnd(from int) int {
	return min(s.lf.next(s.text, from), s.cr.next(s.text, from))
}

func (s *Scanner) fieldEnd(from int) int {
	end := s.delimiter.next(s.text, from)
	if s.dialect.Delimiter == Blanks {
		end = min(end, s.tab.next(s.text, from))
	}
	return end
}

func (s *Scanner) isPadding(c byte) bool {
	return (c == ' ' || c == '\t' && s.dialect.Delimiter != '\t') && !s.dialect.Raw
}

func (s *Scanner) skipPadding(at int) int {
	for at < len(s.text) && s.isPadding(s.text[at]) {
		at++
	}
	return at
}

func (s *Scanner) trimPadding(field []byte) []byte {
	for len(field) > 0 && s.isPadding(field[len(field)-1]) {
		field = field[:len(field)-1]
	}
	return field
}

// IsComment is strict because names such as "#golang" are common.
func IsComment(line []byte) bool {
	for len(line) > 0 && line[0] == ' ' {
		line = line[1:]
	}
	return len(line) > 0 && line[0] == '#' && (len(line) == 1 || line[1] == ' ')
}

// lineEndSize measures the LF, CRLF or CR that text starts with, unless it is empty.
func lineEndSize(text []byte) int {
	if len(text) >= 2 && text[0] == '\r' && text[1] == '\n' {
		return 2
	}
	return min(len(text), 1)
}

func countLineEnds(text []byte) int64 {
	return int64(bytes.Count(text, []byte("\n")) + bytes.Count(text, []byte("\r")) - bytes.Count(text, []byte("\r\n")))
}

// Fault describes a problem and how to mend it. A Reader adds the place.
func Fault(fix, format string, args ...any) error {
	return &input.Error{Err: fmt.Errorf(format, args...), Fix: fix}
}
