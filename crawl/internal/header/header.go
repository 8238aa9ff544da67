// Package header reads the "Name: value" lines that WARC and HTTP share.
package header

import (
	"bufio"
	"errors"
	"io"
	"strings"
)

// A Field is one line, with any that continue it. A line without a colon has no Name.
type Field struct{ Name, Value string }

// Fields are a header's, in order. Names match in any case.
type Fields []Field

// Get returns the first value of a name, or "".
func (f Fields) Get(name string) string {
	for _, field := range f {
		if field.Is(name) {
			return field.Value
		}
	}
	return ""
}

// All returns every value of a name.
func (f Fields) All(name string) (values []string) {
	for _, field := range f {
		if field.Is(name) {
			values = append(values, field.Value)
		}
	}
	return values
}

// Is says whether the field has a name.
func (f Field) Is(name string) bool {
	return len(f.Name) == len(name) && strings.EqualFold(f.Name, name)
}

// ErrTooLong is the error for a header past its limit.
var ErrTooLong = errors.New("the header is too long")

// maxFields bounds the memory that very short lines take.
const maxFields = 10_000

// A Reader keeps its buffers from one header to the next.
type Reader struct {
	text   []byte
	fields Fields
}

// Read reads a first line, and fields up to an empty line. The slice is valid
// until the next call. If the input ends early, it returns what there was,
// with io.ErrUnexpectedEOF.
func (r *Reader) Read(in *bufio.Reader, maxBytes int) (first string, _ Fields, err error) {
	r.text, r.fields = r.text[:0], r.fields[:0]
	for lineStart, lines := 0, 0; err == nil; {
		var part []byte
		part, err = in.ReadSlice('\n')
		if len(r.text)+len(part) > maxBytes || lines > maxFields {
			return "", nil, ErrTooLong
		}
		r.text = append(r.text, part...)
		switch line := r.text[lineStart:]; {
		case errors.Is(err, bufio.ErrBufferFull):
			err = nil
		case errors.Is(err, io.EOF):
			err = io.ErrUnexpectedEOF
		case err == nil && (string(line) == "\r\n" || string(line) == "\n"):
			return r.parse(), r.fields, nil
		default:
			lineStart, lines = len(r.text), lines+1
		}
	}
	return r.parse(), r.fields, err
}

const space = " \t\r\n"

func (r *Reader) parse() (first string) {
	first, rest, _ := strings.Cut(string(r.text), "\n")
	for rest != "" {
		var line string
		line, rest = cutUnfolded(rest)
		if name, value, ok := strings.Cut(line, ":"); ok {
			r.fields = append(r.fields, Field{strings.Trim(name, space), strings.Trim(value, space)})
		} else if line != "" {
			r.fields = append(r.fields, Field{Value: line})
		}
	}
	return strings.Trim(first, space)
}

// cutUnfolded joins the first line and the indented ones after it.
func cutUnfolded(text string) (line, rest string) {
	parts := make([]string, 0, 4)
	for rest = text; len(parts) == 0 || rest != "" && (rest[0] == ' ' || rest[0] == '\t'); {
		line, rest, _ = strings.Cut(rest, "\n")
		parts = append(parts, strings.Trim(line, space))
	}
	return strings.Trim(strings.Join(parts, " "), space), rest
}
