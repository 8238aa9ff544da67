package delimited

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/input"
)

// respace splits numbers at spaces too, as in "1 2" or "1 2<TAB>0.5", in a file
// where tabs were only a guess. It returns any other row's fields unchanged.
func (l *layout) respace(fields [][]byte, text []byte, space [][]byte) [][]byte {
	if !l.spaced || len(fields) > 2 || text[0] > '9' {
		return fields
	}
	space = space[:0]
	for field := range bytes.FieldsFuncSeq(text, func(c rune) bool { return c == ' ' || c == '\t' }) {
		if !rows.IsNumber(field) {
			return fields
		}
		space = append(space, field)
	}
	// Two names may hold a space each, as telephone numbers do.
	if len(space) < 2 || rows.Filled(fields) == 2 && (len(space) != 3 || l.width == 2) {
		return fields
	}
	return space
}

// check makes sure that a row has its names where the layout expects them.
func (l *layout) check(fields [][]byte, s *rows.Scanner) error {
	switch need := max(l.source, l.target, l.weight) + 1; {
	case len(fields) == 1 && l.verbatim > 0 && bytes.ContainsRune(s.Text(), '"'):
		return rows.Fault("if a name in quotes spans lines, give --delimiter tab",
			"%s has one field, but an edge needs a source and a target", input.Quote(s.Text()))
	case len(fields) == 1:
		return rows.Fault(l.widthFix(fields, s.Text(), "if the file is not cut short, give the right --delimiter"),
			"%s has one field, but an edge needs a source and a target", input.Quote(s.Text()))
	case len(fields) < need:
		return rows.Fault("if the file is not cut short, check --delimiter, --source, --target and --weight",
			"%s has no column %d", input.Quote(s.Text()), need)
	case len(fields[l.source]) == 0:
		return rows.Fault("fill it in, or "+columnsFix, "%s has an empty source", input.Quote(s.Text()))
	case len(fields[l.target]) == 0:
		return rows.Fault("fill it in, or "+columnsFix, "%s has an empty target", input.Quote(s.Text()))
	case !l.fits(len(fields), rows.Filled(fields)) && !l.isAnnotated(fields):
		usual := fmt.Sprintf("quote names that hold the delimiter, or give the right --delimiter; "+
			"to ignore the other fields, give --source %d --target %d", l.source+1, l.target+1)
		return rows.Fault(l.widthFix(fields, s.Text(), usual),
			"%s has %d fields, but the rows above have %d", input.Quote(s.Text()), len(fields), l.width)
	case l.decoded:
		return rows.CheckDecoded(s.Text())
	}
	return nil
}

// fits says whether a row is as wide as the others. One that is not may have a
// delimiter inside a name, or be an adjacency list. Empty fields at the end
// mean nothing, and under a header a writer may leave them out.
func (l *layout) fits(fields, filled int) bool {
	mayBeShort := l.hasHeader() && l.delimiter != rows.Blanks
	return l.ragged || filled <= l.width && (fields >= rows.Filled(l.first.Fields) || mayBeShort)
}

// isAnnotated says whether the fields after the first two are plainly not more
// of the names, as in "1 2 {'colour': 'red'}", and so may vary in number.
func (l *layout) isAnnotated(fields [][]byte) bool {
	if len(fields) < 3 || max(l.source, l.target) > 1 || l.weight >= 0 || len(fields[2]) == 0 || rows.IsInteger(fields[2]) {
		return false
	}
	return l.delimiter == '\t' || fields[2][0] == '{' || rows.IsInteger(fields[0]) && rows.IsInteger(fields[1])
}

// repeatsHeader finds the headers inside files that were joined. Under a header
// of numbers, such as the 0,1 that pandas writes, the same row is an edge.
func (l *layout) repeatsHeader(fields [][]byte) bool {
	return slices.EqualFunc(fields, l.header.Fields, bytes.Equal) && !rows.IsInteger(fields[l.source])
}

func (l *layout) parseWeight(field []byte) (float64, error) {
	weight, err := l.notation.Parse(field)
	if err != nil {
		return 0, err
	}
	return weight, graph.CheckWeight(weight)
}
