package cells

import (
	"bytes"
	"slices"

	"github.com/rondo/rondo/datasets/internal/rows"
)

// marks are the delimiters, beside spaces, that are guessed.
const marks = "\t,;|"

// A head is the start of a text file, on which all guesses rest.
type head struct {
	Options
	wants []Want
	text  []byte
	final bool
	lines []rows.Row // the first that are not blank
	given byte       // the delimiter from Options or from a line such as "sep=;"
}

func newHead(r *rows.Reader, wants []Want, o Options) *head {
	h := &head{Options: o, wants: wants}
	h.text, h.final = r.Head()
	h.given, _ = rows.ParseDelimiter(o.Delimiter) // validated
	h.lines = slices.DeleteFunc(rows.Split(rows.Dialect{Delimiter: rows.WholeLine, Raw: true}, h.text, h.final),
		func(line rows.Row) bool { return len(bytes.TrimSpace(line.Text)) == 0 })
	if len(h.lines) > 0 && o.Header != NoHeader {
		// A spreadsheet that saves the line again fills it up to the table's width.
		hint := bytes.TrimSpace(h.lines[0].Text)
		if len(hint) > len("sep=;") && len(bytes.Trim(hint[len("sep=;"):], marks)) == 0 {
			hint = hint[:len("sep=;")]
		}
		if d, ok := rows.SeparatorHint(hint); ok {
			if h.lines = h.lines[1:]; h.given == 0 {
				h.given = d
			}
		}
	}
	return h
}

func (h *head) dialect(delimiter byte) rows.Dialect {
	return rows.Dialect{Delimiter: delimiter, Raw: h.Unquoted, NoComments: true}
}

// rowAt splits the row that starts on a line. It has no fields if it is faulty.
func (h *head) rowAt(line rows.Row, delimiter byte) rows.Row {
	text, final := h.text[line.Start:line.End], true
	if bytes.IndexByte(text, '"') >= 0 {
		text, final = h.text[line.Start:], h.final
	}
	s := rows.NewScanner(h.dialect(delimiter), text, final)
	if line.Fields = nil; s.NextOrEmpty() {
		size, _ := s.Passed()
		line.Fields, line.Text, line.End = s.Fields, s.Text(), line.Start+size
	}
	return line
}

// sample returns the first rows from an offset on.
func (h *head) sample(d rows.Dialect, from int) []rows.Row {
	return rows.Split(d, h.text[from:], h.final)
}

// holdsValues says whether the wanted numbers and booleans of a row parse.
func (h *head) holdsValues(row rows.Row, chosen []int) bool {
	for i, at := range chosen {
		if at != absent && (at >= len(row.Fields) || !parses(row.Fields[at], h.wants[i].Kind)) {
			return false
		}
	}
	return true
}

// isComment is for the lines above a table. Within one, there are no comments.
func isComment(line rows.Row) bool {
	return rows.IsComment(line.Text) || bytes.HasPrefix(line.Text, []byte("% ")) || bytes.HasPrefix(line.Text, []byte("%%"))
}

// most says whether at least half of a sample passes, so that bad rows do not sway a guess.
func most(sample []rows.Row, passes func(rows.Row) bool) bool {
	n := 0
	for _, row := range sample {
		if passes(row) {
			n++
		}
	}
	return 2*n >= len(sample)
}

func hasWidth(width int) func(rows.Row) bool {
	return func(row rows.Row) bool { return len(row.Fields) == width }
}

func isSplit(row rows.Row) bool { return len(row.Fields) > 1 }

// usualWidth is the commonest number of fields, or 0 for no rows.
func usualWidth(sample []rows.Row) (usual int) {
	counts := map[int]int{}
	for _, row := range sample {
		if counts[len(row.Fields)]++; counts[len(row.Fields)] > counts[usual] {
			usual = len(row.Fields)
		}
	}
	return usual
}
