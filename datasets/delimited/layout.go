package delimited

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/rondo/rondo/datasets/internal/columns"
	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/internal/input"
)

const columnsFix = columns.Fix

// layout is all that is guessed from the head of a file. Workers only read it.
type layout struct {
	delimiter              byte
	source, target, weight int // counted from 0; weight is -1 if there is none
	notation               rows.Notation
	decoded                bool

	verbatim int  // the width of Rondo's own TSV, or 0
	escaped  bool // this is Rondo's own CSV

	header     rows.Row // with no fields if there is none
	headerLine int64
	first      rows.Row // the first edge
	integers   bool     // the first edge joins two integers

	wantsInteger  [2]bool // any other source, or target, gets a warning
	matrixEntries int64   // how many rows follow, if the first is the size of a matrix

	width  int  // how many fields a row should have
	ragged bool // any number will do
	spaced bool // in this file of tabs, numbers may also be parted by spaces

	warnings []string
}

// guessLayout reads the head of r, and discards all above the first edge.
func guessLayout(r *rows.Reader, o Options) (*layout, error) {
	if line := firstLine(r); isOwnResult(line) && (o.Source == "" || o.Target == "") {
		return nil, r.Locate(1, rows.Fault("give the graph that was ranked; if the rows are edges, "+columnsFix,
			"%s is the header of a result, not of a graph", input.Quote(line)))
	}
	own := ownEdgeHeader(firstLine(r), o)
	top, err := skipPreamble(r)
	if err != nil {
		return nil, err
	}
	if err := refuseDrawnTable(r); err != nil {
		return nil, err
	}
	l := &layout{decoded: r.Decoded, verbatim: own.Verbatim, escaped: own.Delimiter == ','}
	given, _ := rows.ParseDelimiter(o.Delimiter) // validated
	if l.delimiter = cmp.Or(given, own.Delimiter, top.delimiter); l.delimiter == 0 {
		if l.delimiter, err = guessDelimiter(r, o); err != nil {
			return nil, err
		}
	}
	l.spaced = l.delimiter == '\t' && cmp.Or(given, top.delimiter) == 0

	sample := r.Sample(l.dialect())
	edges := l.takeHeader(r, sample, top, o)
	if err := l.pickColumns(edges, o); err != nil && len(sample) > 0 {
		located := r.Locate(sample[0].Line, err)
		if l.hasHeader() {
			located.Line = l.headerLine
		}
		located.Guessed = l.describeRows()
		return nil, located
	}
	l.warnOfHashedRow(r, edges, top)
	if len(edges) == 0 {
		// Keep whatever ended the sample, so that it is reported.
		if n := len(sample); n > 0 {
			r.Discard(sample[n-1].End)
		}
		l.ragged = true
		return l, nil
	}
	l.learnRows(edges, o)
	if o.Header == HeaderGuess {
		l.warnOfHeader(r, sample, edges, o)
	}
	if err := l.checkArrow(o); err != nil {
		located := r.Locate(l.first.Line, err)
		located.Guessed = l.describe()
		return nil, located
	}
	r.Discard(l.first.Start)
	return l, nil
}

// preamble is what the lines above the table say.
type preamble struct {
	delimiter byte   // from a line such as "sep=;"
	hashed    []byte // the last comment, if no space follows its #
	line      int64  // of hashed
}

func skipPreamble(r *rows.Reader) (top preamble, err error) {
	r.SkipLines(func(line []byte, number int64) bool {
		if d, ok := rows.SeparatorHint(line); ok {
			top.delimiter = d
			return true
		}
		if bytes.HasPrefix(bytes.ToLower(bytes.TrimLeft(line, "%")), []byte("matrixmarket ")) && line[0] == '%' {
			err = rows.Fault("", "this is a Matrix Market file, which cannot be read as an edge list")
			return false
		}
		if line[0] == '#' {
			top.hashed, top.line = nil, number
			if len(line) > 1 && line[1] != ' ' {
				top.hashed = slices.Clone(line)
			}
			return true
		}
		// Percent-encoded names start with % too.
		return line[0] == '%' && (len(line) == 1 || line[1] == ' ' || line[1] == '%')
	})
	if err != nil {
		return top, r.Locate(1, err)
	}
	return top, nil
}

// hashedRow splits the last comment, if it is as wide as the row below.
func (top preamble) hashedRow(d rows.Dialect, below rows.Row) (rows.Row, bool) {
	split := rows.Split(d, top.hashed, true)
	if len(split) == 0 || len(split[0].Fields) != len(below.Fields) {
		return rows.Row{}, false
	}
	return split[0], true
}

// takeHeader finds the header, and returns the rows from the first edge on.
func (l *layout) takeHeader(r *rows.Reader, sample []rows.Row, top preamble, o Options) []rows.Row {
	if len(sample) == 0 {
		return nil
	}
	// In "#,source,target" the # is the name of a column.
	row, ok := top.hashedRow(l.dialect(), sample[0])
	if ok && o.Header != HeaderNo && hasColumnNames(row, o) && namedHeader(sample, l.delimiter, o) < 0 {
		l.header, l.headerLine = row, top.line
		return sample
	}
	// Only R's quotes tell a row name from a last column that has no name.
	if o.Header != HeaderNo && hasRowNames(sample[0], sample[1:]) && sample[0].Text[0] == '"' && sample[1].Text[0] == '"' {
		l.header, l.headerLine = sample[0], r.Lines+sample[0].Line
		l.header.Fields = slices.Insert(l.header.Fields, 0, nil)
		return sample[1:]
	}
	at := findHeader(sample, l.delimiter, o)
	if at < 0 {
		return sample
	}
	l.header, l.headerLine = sample[at], r.Lines+sample[at].Line
	edges := sample[at+1:]
	for len(edges) > 0 && edges[0].Text[0] == '#' && len(edges[0].Fields) != len(l.header.Fields) {
		edges = edges[1:]
	}
	return edges
}

func (l *layout) pickColumns(edges []rows.Row, o Options) error {
	choice, err := columns.OfText(l.header, o.columns())
	l.source, l.target, l.weight = choice[columns.Source], choice[columns.Target], choice[columns.Weight]
	if err != nil {
		return err
	}
	return l.checkFirstColumn(edges, o)
}

// learnRows takes the shape of a row and the style of its numbers from the first edges.
func (l *layout) learnRows(edges []rows.Row, o Options) {
	l.first = edges[0]
	l.first.Fields = l.respace(l.first.Fields, l.first.Text, nil)
	l.integers = rows.IsInteger(l.first.Field(l.source)) && rows.IsInteger(l.first.Field(l.target))
	l.width = len(l.first.Fields)
	l.ragged = l.isAnnotated(l.first.Fields)
	if l.hasHeader() && isSplit(l.header) {
		l.width, l.ragged = len(l.header.Fields), false
	}
	l.ragged = l.ragged || o.numbersBothEnds()
	l.wantsInteger, l.matrixEntries = l.expectIntegers(edges), l.claimedEntries(edges)
	for _, row := range edges {
		l.notation.Observe(trimSpaces(row.Field(l.weight)))
	}
}

// checkArrow refuses "a -> b", whose target would be the arrow.
func (l *layout) checkArrow(o Options) error {
	target := l.first.Field(l.target)
	if o.Target != "" || l.delimiter != rows.Blanks || len(l.first.Fields) < 3 || len(bytes.Trim(target, "-=<>→:")) > 0 {
		return nil
	}
	return rows.Fault("give --source 1 --target 3", "the target in %s would be %s", input.Quote(l.first.Text), input.Quote(target))
}

// warnOfHashedRow points at a comment that may be an edge from a name such as #golang.
func (l *layout) warnOfHashedRow(r *rows.Reader, edges []rows.Row, top preamble) {
	if l.hasHeader() || top.hashed == nil {
		return
	}
	if len(edges) > 0 {
		if _, ok := top.hashedRow(l.dialect(), edges[0]); !ok {
			return
		}
	}
	l.warn(r, top.line, `%s was skipped as a comment; if it is an edge, put a header above it (a space after the # ends this warning)`,
		input.Quote(top.hashed))
}

// warnOfHeader points at a title that could be an edge, or an edge that could be the header.
func (l *layout) warnOfHeader(r *rows.Reader, sample, edges []rows.Row, o Options) {
	if l.hasHeader() {
		at := slices.IndexFunc(sample, func(row rows.Row) bool { return r.Lines+row.Line == l.headerLine })
		if at > 0 && !l.integers && !isTitle(sample[:at], l.header, l.delimiter) {
			l.warn(r, r.Lines+sample[0].Line, "%s was skipped as a title; if it is an edge, give --header no (--header yes ends this warning)",
				input.Quote(sample[0].Text))
		}
		return
	}
	for _, row := range edges[:min(len(edges), maxTitleRows)] {
		if hasColumnNames(row, o) {
			l.warn(r, r.Lines+row.Line, "%s was read as an edge; if it is the header, give --header yes", input.Quote(row.Text))
		}
	}
}

func (l *layout) warn(r *rows.Reader, line int64, format string, args ...any) {
	l.warnings = append(l.warnings, r.Locate(line-r.Lines, fmt.Errorf(format, args...)).Error())
}

func (l *layout) dialect() rows.Dialect {
	return rows.Dialect{Delimiter: l.delimiter, Verbatim: l.verbatim}
}

func (l *layout) hasHeader() bool { return len(l.header.Fields) > 0 }

func (l *layout) describe() string { return l.describeRows() + ", " + l.describeColumns() }

func (l *layout) describeRows() string { return describeRows(l.delimiter, l.headerLine) }

func describeRows(delimiter byte, headerLine int64) string {
	name := rows.DelimiterName(delimiter)
	if headerLine > 0 {
		return fmt.Sprintf("separated by %s, header on line %d", name, headerLine)
	}
	return fmt.Sprintf("separated by %s, no header", name)
}

func (l *layout) describeColumns() string {
	return columns.Choice{l.source, l.target, l.weight}.Describe(l.header.Fields)
}
