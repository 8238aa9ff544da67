package rows

import (
	"bytes"
	"slices"
)

// sampleRows is how many rows a guess rests on.
const sampleRows = 1000

// Row is a row of a sample.
type Row struct {
	Fields     [][]byte
	Text       []byte // as written
	Start, End int    // offsets in the head; End is past the line end
	Line       int64  // counted from the start of the head
}

// Field returns the field in a column counted from 0, or nothing.
func (r Row) Field(column int) []byte {
	if column < 0 || column >= len(r.Fields) {
		return nil
	}
	return r.Fields[column]
}

// Sample returns the first rows of the head, up to any fault.
func (r *Reader) Sample(d Dialect) []Row {
	head, final := r.Head()
	return Split(d, head, final)
}

// Split returns the first rows of text, up to any fault.
func Split(d Dialect, text []byte, final bool) []Row {
	var sample []Row
	for s := NewScanner(d, text, final); len(sample) < sampleRows && s.Next(); {
		sample = append(sample, Row{slices.Clone(s.Fields), s.Text(), s.Start, s.pos, s.Line})
		s.unquoted = nil // the row keeps it
	}
	return sample
}

// SkipLines discards lines from the top for as long as skip says so, however
// many there are. Blank lines are discarded without asking, and skip sees the
// others trimmed.
func (r *Reader) SkipLines(skip func(line []byte, number int64) bool) {
	for {
		head, final := r.Head()
		s := NewScanner(Dialect{Delimiter: WholeLine, Raw: true}, head, final)
		size := 0
		for s.scanRow() {
			if line := bytes.Trim(s.Text(), " \t"); len(line) > 0 && !skip(line, r.Lines+s.Line) {
				r.Discard(size)
				return
			}
			size = s.pos
		}
		if r.Discard(size); size == 0 {
			return
		}
	}
}

// TakeLine discards the next line that is not blank, and returns it trimmed.
// Its number is then r.Lines. At the end of the text the line is empty.
func (r *Reader) TakeLine() ([]byte, error) {
	r.SkipLines(func([]byte, int64) bool { return false })
	head, final := r.Head()
	s := NewScanner(Dialect{Delimiter: WholeLine, Raw: true}, head, final)
	switch {
	case s.scanRow():
		r.Discard(s.pos)
		return bytes.Trim(s.Text(), " \t"), nil
	case s.err != nil:
		return nil, r.Locate(1, s.err)
	case !final:
		return nil, r.Locate(1, r.err)
	}
	return nil, nil
}
