package delimited

import (
	"bytes"
	"slices"

	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/internal/input"
)

// This file knows the kinds of text that pass for a list of edges.

// refuseDrawnTable looks for a rule such as ----+---- above a row with bars.
func refuseDrawnTable(r *rows.Reader) error {
	lines := r.Sample(rows.Dialect{Delimiter: rows.WholeLine, Raw: true})
	for at := range min(len(lines)-1, maxTitleRows) {
		line := lines[at].Text
		if bytes.ContainsRune(line, '"') {
			break // what follows may be inside a field
		}
		if len(bytes.Trim(line, "+- ")) == 0 && bytes.Contains(line, []byte("-+-")) && bytes.ContainsRune(lines[at+1].Text, '|') {
			return r.Locate(lines[at].Line, rows.Fault("export the rows with psql --csv or mysql --batch, or otherwise as CSV",
				"%s is part of a table drawn for the screen, as psql and mysql print one", input.Quote(line)))
		}
	}
	return nil
}

// widthFix puts what a row of the wrong width may be before the usual remedy.
func (l *layout) widthFix(fields [][]byte, text []byte, usual string) string {
	const lists = "if each line is a node and its targets, give --format adjacency; "
	switch {
	case isRowCount(text):
		return "remove this count of rows; psql --csv leaves it out, as does sqlcmd after SET NOCOUNT ON"
	case text[0] == '#' || text[0] == '%':
		return `if it is a comment, start it with "# "; otherwise, ` + usual
	case l.hasHeader() || !areIntegers(fields) || !areIntegers(l.first.Fields):
		return usual
	case l.matrixEntries > 0 && len(fields) == 2:
		return "if the first row is the size of a Matrix Market file, give --format mtx; " + lists + "otherwise, " + usual
	}
	return lists + "otherwise, " + usual
}

// isRowCount knows footers such as "(2 rows)" and "(1 row affected)".
func isRowCount(text []byte) bool {
	count, rest, _ := bytes.Cut(bytes.TrimPrefix(text, []byte("(")), []byte(" "))
	return text[0] == '(' && rows.IsInteger(count) && bytes.HasPrefix(rest, []byte("row"))
}

func areIntegers(fields [][]byte) bool {
	return !slices.ContainsFunc(fields[:rows.Filled(fields)], func(field []byte) bool { return !rows.IsInteger(field) })
}

// claimedEntries returns m if the first row could be the "n n m" of a Matrix
// Market file, whose other rows start with numbers from 1 to n. Else it returns 0.
func (l *layout) claimedEntries(edges []rows.Row) int64 {
	size := l.first.Fields
	if l.hasHeader() || l.delimiter != rows.Blanks && l.delimiter != '\t' || len(size) != 3 || !bytes.Equal(size[0], size[1]) {
		return 0
	}
	outside := func(name []byte) bool { id := rows.ParseID(name); return id < 1 || id > rows.ParseID(size[0]) }
	if slices.ContainsFunc(edges[1:], func(row rows.Row) bool { return outside(row.Field(0)) || outside(row.Field(1)) }) {
		return 0
	}
	return max(0, rows.ParseID(size[2]))
}
