package rows

import (
	"bytes"

	"github.com/rondo/rondo/internal/input"
)

const quoteFix = `close the quote, and write a quote inside quotes twice ("")`

// quotedField adds the field whose quote opens at start, and returns the offset
// of the delimiter or line end after it. It returns start if the quotes turn
// out to be part of a name, as in "Weird_Al"_Yankovic.
func (s *Scanner) quotedField(start int) int {
	text := s.text[:min(len(s.text), s.Start+MaxRowBytes+1)]
	closing, doubled := closingQuote(text, start+1)
	if closing < 0 {
		opening := input.Quote(s.text[start:s.lineEnd(start)])
		if len(text)-s.Start > MaxRowBytes {
			s.err = Fault(quoteFix, "the quote in %s is not closed within the limit of %d MiB a row", opening, MaxRowBytes>>20)
		} else if s.final {
			s.err = Fault(quoteFix, "the quote in %s is never closed: is the file cut short?", opening)
		}
		return len(text)
	}

	after := closing + 1
	if s.dialect.Delimiter != Blanks {
		after = s.skipPadding(after)
	}
	if after < len(s.text) && !s.endsField(s.text[after]) {
		// Only writers of commas and the like can be trusted to quote a quote.
		oftenUnquoted := s.dialect.Delimiter == '\t' || s.dialect.Delimiter == Blanks || s.dialect.Delimiter == WholeLine
		if oftenUnquoted && closing < min(s.fieldEnd(start), s.lineEnd(start)) {
			return start
		}
		s.err = Fault(quoteFix, "text follows the closing quote in %s", input.Quote(s.text[start:after+1]))
		return after
	}

	field := text[start+1 : closing]
	if doubled {
		field = s.undouble(field)
	}
	s.Fields = append(s.Fields, field)
	return after
}

func (s *Scanner) endsField(c byte) bool {
	return c == s.dialect.Delimiter || c == '\n' || c == '\r' || c == '\t' && s.dialect.Delimiter == Blanks
}

// closingQuote finds the first quote that is not doubled, or returns -1.
func closingQuote(text []byte, from int) (at int, doubled bool) {
	for from < len(text) {
		i := bytes.IndexByte(text[from:], '"')
		if i < 0 {
			break
		}
		if at = from + i; at+1 == len(text) || text[at+1] != '"' {
			return at, doubled
		}
		from, doubled = at+2, true
	}
	return -1, doubled
}

func (s *Scanner) undouble(field []byte) []byte {
	start := len(s.unquoted)
	for i := 0; i < len(field); i++ {
		s.unquoted = append(s.unquoted, field[i])
		if field[i] == '"' {
			i++
		}
	}
	return s.unquoted[start:]
}

// QuotedSize measures the quotes that text starts with and what they enclose.
// It returns 0 if they are not closed.
func QuotedSize(text []byte) int {
	closing, _ := closingQuote(text, 1)
	return closing + 1
}

// Unquote removes quotes that enclose the whole of a field.
func Unquote(field []byte) []byte {
	if len(field) < 2 || field[0] != '"' {
		return field
	}
	closing, doubled := closingQuote(field, 1)
	switch {
	case closing != len(field)-1:
		return field
	case doubled:
		return bytes.ReplaceAll(field[1:closing], []byte(`""`), []byte(`"`))
	}
	return field[1:closing]
}

// Unescape drops the apostrophe that keeps a spreadsheet from running a name as
// a formula. Rondo puts none before a signed integer, so one there is the name's.
func Unescape(name []byte) []byte {
	if len(name) == 0 || name[0] != '\'' {
		return name
	}
	formula := bytes.TrimLeft(name, "'")
	if len(formula) == 0 || bytes.IndexByte([]byte("=+-@\t\r"), formula[0]) < 0 {
		return name
	}
	if signed := name[1] == '+' || name[1] == '-'; signed && len(name) > 2 && len(bytes.TrimLeft(name[2:], "0123456789")) == 0 {
		return name
	}
	return name[1:]
}
