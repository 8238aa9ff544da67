package delimited

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/internal/input"
)

const columnsFix = "give the columns with --source and --target"

// layout is all that is guessed from the head of a file. Workers only read it.
type layout struct {
	delimiter              byte
	source, target, weight int // counted from 0; weight is -1 if there is none
	notation               rows.Notation
	decoded                bool

	header     rows.Row // with no fields if there is none
	headerLine int64
	first      rows.Row // the first edge
	integers   bool     // the first edge joins two integers

	width  int  // how many fields a row should have
	ragged bool // any number will do
	spaced bool // in this file of tabs, numbers may also be parted by spaces

	warnings []string
}

// guessLayout reads the head of r, and discards all above the first edge.
func guessLayout(r *rows.Reader, o Options) (*layout, error) {
	top, err := skipPreamble(r)
	if err != nil {
		return nil, err
	}
	l := &layout{decoded: r.Decoded}
	l.delimiter, _ = o.delimiter() // validated
	if l.delimiter == 0 {
		l.delimiter = top.delimiter
	}
	if l.delimiter == 0 {
		if l.delimiter, err = guessDelimiter(r, o); err != nil {
			return nil, err
		}
		l.spaced = l.delimiter == '\t'
	}

	sample := r.Sample(l.dialect())
	edges := l.takeHeader(r, sample, top, o)
	if err := l.pickColumns(o); err != nil && len(sample) > 0 {
		located := r.Locate(sample[0].Line, err)
		if l.hasHeader() {
			located.Line = l.headerLine
		}
		located.Guessed = l.describeRows()
		return nil, located
	}
	if len(edges) == 0 {
		// Keep whatever ended the sample, so that it is reported.
		if n := len(sample); n > 0 {
			r.Discard(sample[n-1].End)
		}
		l.ragged = true
		return l, nil
	}
	l.learnRows(edges, o)
	l.warnOfHiddenRows(r, edges, top, o)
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

func (l *layout) pickColumns(o Options) error {
	flags := o.columnFlags()
	var columns [3]int
	for i, f := range flags {
		if columns[i] = f.find(l.header); columns[i] >= 0 || f.value == "" {
			continue
		}
		if !l.hasHeader() {
			return rows.Fault("give the column's number, or the right --delimiter", "no header names the column %s, given by %s", input.Quote(f.value), f.name)
		}
		return rows.Fault("give "+f.name+" a name from the header, or a number", "the header %s has no column %s", input.Quote(l.header.Text), input.Quote(f.value))
	}
	var usual [2]int
	usual[sourceRole], usual[targetRole] = usualColumns(l.header)
	for end := range usual {
		if columns[end] < 0 {
			columns[end] = usual[end]
		}
		if columns[end] < 0 {
			columns[end] = slices.IndexFunc(l.header.Fields, func(name []byte) bool { r, _ := roleOf(name); return r == role(end) })
		}
		if columns[end] >= 0 {
			continue
		}
		// Fall back on the position, unless the header speaks against it.
		columns[end] = end
		if r, _ := roleOf(l.header.Field(end)); r != otherRole || end < len(l.header.Fields) && len(l.header.Field(end)) == 0 {
			return rows.Fault(columnsFix, "the header %s does not say which column is the %s", input.Quote(l.header.Text), flags[end].name[2:])
		}
	}
	l.source, l.target, l.weight = columns[0], columns[1], columns[2]
	if l.source == l.target || l.weight == l.source || l.weight == l.target {
		return rows.Fault(columnsFix, "one column would serve twice: %s", l.describeColumns())
	}
	return nil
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
	if flags := o.columnFlags(); flags[0].isNumber() && flags[1].isNumber() {
		l.ragged = true
	}
	for _, row := range edges {
		l.notation.Observe(row.Field(l.weight))
	}
}

// warnOfHiddenRows points at rows near the top that the rules may have misjudged.
func (l *layout) warnOfHiddenRows(r *rows.Reader, edges []rows.Row, top preamble, o Options) {
	if l.hasHeader() {
		return
	}
	isTag := func(field []byte) bool { return bytes.HasPrefix(field, []byte("#")) }
	row, ok := top.hashedRow(l.dialect(), edges[0])
	if ok && slices.ContainsFunc(edges, func(edge rows.Row) bool { return slices.ContainsFunc(edge.Fields, isTag) }) {
		l.warn(r, top.line, "%s was skipped as a comment; if it is an edge, put a header above it", input.Quote(row.Text))
	}
	for _, row := range edges[:min(len(edges), maxTitleRows)] {
		if o.Header == HeaderGuess && hasColumnNames(row, o) {
			l.warn(r, r.Lines+row.Line, "%s was read as an edge; if it is the header, give --header yes", input.Quote(row.Text))
		}
	}
}

func (l *layout) warn(r *rows.Reader, line int64, format string, args ...any) {
	l.warnings = append(l.warnings, r.Locate(line-r.Lines, fmt.Errorf(format, args...)).Error())
}

func (l *layout) dialect() rows.Dialect { return rows.Dialect{Delimiter: l.delimiter} }

func (l *layout) hasHeader() bool { return len(l.header.Fields) > 0 }

func (l *layout) describe() string { return l.describeRows() + ", " + l.describeColumns() }

func (l *layout) describeRows() string {
	name, ok := map[byte]string{'\t': "tabs", rows.Blanks: "spaces", ',': "commas", ';': "semicolons"}[l.delimiter]
	if !ok {
		name = input.Quote([]byte{l.delimiter})
	}
	if l.hasHeader() {
		return fmt.Sprintf("separated by %s, header on line %d", name, l.headerLine)
	}
	return fmt.Sprintf("separated by %s, no header", name)
}

func (l *layout) describeColumns() string {
	var parts []string
	for i, column := range []int{l.source, l.target, l.weight} {
		if column < 0 {
			continue
		}
		part := fmt.Sprintf("%s in column %d", []string{"source", "target", "weight"}[i], column+1)
		if name := l.header.Field(column); len(name) > 0 {
			part += " (" + input.Quote(name) + ")"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
}
