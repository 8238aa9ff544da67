package cells

import (
	"bytes"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/internal/input"
)

// maxTitleLines is how far down a header is looked for, comments aside.
const maxTitleLines = 100

// A header is a line as one delimiter splits it.
type header struct {
	rows.Row
	delimiter byte
}

func faultAt(line int64, fix, format string, args ...any) error {
	return &input.Error{Line: line, Err: fmt.Errorf(format, args...), Fix: fix}
}

// findHeader looks for the line and the delimiter that give the wanted names.
func (h *head) findHeader() (header, error) {
	lines, err := h.headerLines()
	if err != nil {
		return header{}, err
	}
	delimiters := marks + string(rows.WholeLine)
	if h.given != 0 {
		delimiters = string(h.given)
	}
	found, nearest := h.headersIn(lines, delimiters)
	// Prose has spaces too, so they come last.
	if len(found) == 0 && h.given == 0 && !h.Unquoted {
		var spaced header
		if found, spaced = h.headersIn(lines, string(rows.Blanks)); len(nearest.Fields) < 2 && len(spaced.Fields) > 0 {
			nearest = spaced
		}
	}
	if len(found) == 0 {
		return header{}, h.noHeader(nearest, lines[0])
	}
	first := found[0]
	for _, other := range found[1:] {
		unlike := other.delimiter != first.delimiter || len(other.Fields) != len(first.Fields)
		if unlike && other.Line != first.Line && h.splitsRows(other) {
			return header{}, faultAt(first.Line, "give the header's line as Options.Header",
				"the header could be %s, or %s on line %d", input.Quote(first.Text), input.Quote(other.Text), other.Line)
		}
	}
	return first, h.checkDelimiter(first)
}

// headerLines returns the lines that the header may be on.
func (h *head) headerLines() ([]rows.Row, error) {
	titles := 0
	for at, line := range h.lines {
		if h.Header > 0 && line.Line == int64(h.Header) {
			return h.lines[at : at+1], nil
		}
		if !isComment(line) {
			titles++
		}
		if h.Header == 0 && (titles == maxTitleLines || at == len(h.lines)-1) {
			return h.lines[:at+1], nil
		}
	}
	return nil, faultAt(int64(h.Header), "give the header's line, counted from 1, as Options.Header",
		"the line is empty, or not among the first %d that hold anything", len(h.lines))
}

// headersIn returns the readings that have every wanted name, and the one of
// the others that has the most.
func (h *head) headersIn(lines []rows.Row, delimiters string) (found []header, nearest header) {
	best := 0
	for _, line := range lines {
		for _, d := range []byte(delimiters) {
			c := header{h.rowAt(line, d), d}
			if h.given == 0 && d != rows.WholeLine && !isSplit(c.Row) {
				continue
			}
			has, lacks := countFound(h.wants, c.Fields)
			if has == 0 || h.given == 0 && d == rows.Blanks && bytes.ContainsAny(c.Text, ",;|") {
				continue
			}
			switch c = h.withoutHash(c); {
			case h.given == 0 && d == rows.Blanks && !h.splitsRows(c): // prose
			case lacks == 0:
				found = append(found, c)
			case has > best:
				best, nearest = has, c
			}
		}
	}
	return found, nearest
}

// withoutHash drops the # of NumPy's "# x y", which has no column below it.
func (h *head) withoutHash(c header) header {
	if c.delimiter == rows.Blanks && isComment(c.Row) && usualWidth(h.below(c)) < len(c.Fields) {
		c.Fields = c.Fields[1:]
	}
	return c
}

func (h *head) below(c header) []rows.Row { return h.sample(h.dialect(c.delimiter), c.End) }

// splitsRows says whether the rows below bear out a header's delimiter.
func (h *head) splitsRows(c header) bool {
	switch c.delimiter {
	case rows.WholeLine:
		return true
	case rows.Blanks:
		below := h.below(c)
		return most(below, hasWidth(len(c.Fields))) || hasRowNames(c.Row, below)
	}
	return most(h.below(c), isSplit)
}

// checkDelimiter catches "amount, EUR;city", where a comma gives the name amount.
func (h *head) checkDelimiter(c header) error {
	if h.given != 0 || c.delimiter == '\t' || c.delimiter == rows.WholeLine {
		return nil
	}
	for _, d := range []byte("\t;") {
		if d == c.delimiter || !slices.ContainsFunc(c.Fields, func(name []byte) bool { return bytes.IndexByte(name, d) >= 0 }) {
			continue
		}
		if other := (header{h.rowAt(c.Row, d), d}); isSplit(other.Row) && most(h.below(other), hasWidth(len(other.Fields))) {
			return twoDelimiters(c.Row, c.delimiter, d)
		}
	}
	return nil
}

func twoDelimiters(line rows.Row, one, other byte) error {
	return faultAt(line.Line, "give Options.Delimiter", "%s could be %s or %s", input.Quote(line.Text), describeDelimiter(one), describeDelimiter(other))
}

func describeDelimiter(d byte) string {
	if d == rows.WholeLine {
		return "one column"
	}
	return "separated by " + rows.DelimiterName(d)
}

func (h *head) noHeader(nearest header, first rows.Row) error {
	fix := tagFix + ", or give Options.Delimiter"
	if len(nearest.Fields) == 0 {
		nearest.Row = first
	}
	if !utf8.Valid(nearest.Text) {
		fix = "the line is not UTF-8, so give Options.Encoding, such as windows-1252"
	}
	lacks := slices.IndexFunc(h.wants, func(w Want) bool {
		return w.Number == 0 && !w.Optional && len(w.matches(nearest.Fields)) == 0
	})
	return faultAt(nearest.Line, fix, "no header has the column %s; the likeliest is %s", input.Quote(h.wants[max(lacks, 0)].Name), input.Quote(nearest.Text))
}

// checkTitles makes sure that no row is lost above a header that was guessed.
func (h *head) checkTitles(c header, chosen []int) error {
	above := h.lines[:slices.IndexFunc(h.lines, func(line rows.Row) bool { return line.Line == c.Line })]
	// Any title is as wide as one column, so only an empty line can set it apart.
	if h.Header > 0 || len(above) == 0 || !isSplit(c.Row) && above[len(above)-1].Line < c.Line-1 {
		return nil
	}
	for _, line := range above {
		if row := h.rowAt(line, c.delimiter); !isComment(line) && h.couldBeRow(row, rows.Filled(c.Fields), chosen) {
			return faultAt(line.Line, fmt.Sprintf("if it is a title, give Options.Header: %d", c.Line),
				"%s could be a row, but stands above the header on line %d", input.Quote(line.Text), c.Line)
		}
	}
	return nil
}

func (h *head) couldBeRow(row rows.Row, width int, chosen []int) bool {
	typed := slices.ContainsFunc(h.wants, func(w Want) bool { return w.Kind != Text })
	fits := len(row.Fields) == width && typed || rows.Filled(row.Fields) == width
	return fits && h.holdsValues(row, chosen)
}
