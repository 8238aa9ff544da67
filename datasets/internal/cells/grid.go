package cells

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/internal/input"
)

// GridOptions settle what would be guessed about a [Grid]. Messages call them by their flags.
type GridOptions struct {
	Delimiter string
	// HasHeader makes the first row of the table its header, and with NoHeader every line is a row.
	HasHeader, NoHeader bool
	// IsHeader knows a header by its names, even if they are numbers.
	IsHeader func(fields [][]byte) bool
	// KeepNumbers takes no other row of numbers for a header, and does not warn of one.
	KeepNumbers bool
}

// A Grid is the layout of a text table of numbers, whose columns are not known ahead.
type Grid struct {
	Dialect rows.Dialect
	Guessed string
	Start   int        // the offset of the rows in the head
	Sample  []rows.Row // the first rows
	Width   int

	// Names has one for each column, or is nil. Those in a comment may be mere prose.
	Names     [][]byte
	InComment bool
	// Header is the line that files which were joined would repeat, or nil.
	Header []byte
	// Count is a first line that may give the number of rows.
	Count    Count
	Warnings []string
}

// A Count is a line such as "150,4,setosa,versicolor,virginica".
type Count struct {
	Rows  int64
	Line  int64 // 0 if there is none
	Text  string
	IsRow bool // it is read as a row, since it could be one
}

// GuessGrid looks at the head of r, and uses none of it up. It returns nil for a file with no rows.
func GuessGrid(r *rows.Reader, o GridOptions) (*Grid, error) {
	h := newHead(r, nil, Options{Delimiter: o.Delimiter})
	h.lines = slices.DeleteFunc(h.lines, func(line rows.Row) bool { return len(bytes.Trim(line.Text, marks+" ")) == 0 })
	first := slices.IndexFunc(h.lines, func(line rows.Row) bool { return !isRemark(line) })
	if first < 0 {
		if err := checkHead(r); err != nil || h.final && len(h.lines) < maxTitleLines {
			return nil, err
		}
		return nil, r.Locate(1, rows.Fault("remove them", "the file starts with too many comments or empty rows"))
	}
	delimiter, err := h.gridDelimiter(h.lines[first:])
	if err == nil {
		t := top{GridOptions: o, reader: r, Grid: &Grid{Dialect: rows.Dialect{Delimiter: delimiter}}}
		if err = t.settle(h, first); err == nil {
			return t.Grid, nil
		}
	}
	fault := new(input.Error)
	errors.As(err, &fault)
	fault.Fix = strings.Replace(fault.Fix, "Options.Delimiter", "--delimiter", 1)
	return nil, r.Locate(fault.Line, fault)
}

// isRemark is isComment with "#x" too, since no number starts so.
func isRemark(line rows.Row) bool {
	text := bytes.TrimLeft(line.Text, " \t")
	spreadsheetError := slices.ContainsFunc([]string{"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?"}, func(word string) bool {
		return bytes.HasPrefix(text, []byte(word))
	})
	return isComment(line) || len(text) > 1 && text[0] == '#' && !spreadsheetError && !strings.ContainsRune(marks, rune(text[1]))
}

// gridDelimiter takes the one that sets numbers apart.
func (h *head) gridDelimiter(lines []rows.Row) (byte, error) {
	if h.given != 0 {
		return h.given, nil
	}
	first := lines[0]
	// Titles must not outvote the rows of a short table.
	if at := slices.IndexFunc(lines, startsLikeNumber); at > 0 && 2*at >= len(lines)-1 {
		first = lines[at]
	}
	from := first.Start
	// Two integers are a point, unless there are signs of one column with decimal commas.
	pairs := h.sample(rows.Dialect{Delimiter: ','}, from)
	isPair := func(row rows.Row) bool { return len(row.Fields) == 2 && rows.IsNumber(bytes.TrimSpace(row.Text)) }
	if at := slices.IndexFunc(pairs, isPair); at >= 0 && most(pairs, isPair) {
		number := first.Line + pairs[at].Line - 1 // which may lie beyond the lines
		above := slices.IndexFunc(lines, func(line rows.Row) bool { return line.Line == number-1 })
		oneName := above >= 0 && len(h.rowAt(lines[above], ',').Fields) == 1 && !rows.IsInteger(lines[above].Text)
		padded := func(row rows.Row) bool { return isPair(row) && len(row.Fields[1]) > 1 && row.Fields[1][0] == '0' }
		if oneName || slices.ContainsFunc(pairs, padded) {
			return 0, faultAt(number, "give --delimiter comma for two columns, or --delimiter semicolon for one",
				"%s could be two numbers, or one with a decimal comma", input.Quote(pairs[at].Text))
		}
		return ',', nil
	}
	d, err := h.guessDelimiter(from, holdsNumbersApart)
	if d == '\t' && slices.ContainsFunc(h.sample(h.dialect(d), from), hasJoinedNumbers) {
		if spaced := h.sample(h.dialect(rows.Blanks), from); most(spaced, holdsNumbersApart) && allNumbers(spaced[len(spaced)-1].Fields) {
			return rows.Blanks, nil
		}
	}
	if d == rows.WholeLine && len(bytes.FieldsFunc(lines[0].Text, isDelimiter)) > rows.MaxColumns {
		return 0, faultAt(lines[0].Line, "", "the row has more than the limit of %d columns", rows.MaxColumns)
	}
	return d, err
}

func isDelimiter(c rune) bool { return strings.ContainsRune(marks+" ", c) }

func startsLikeNumber(line rows.Row) bool {
	text := bytes.TrimLeft(line.Text, " \t\"+-.")
	return len(text) > 0 && text[0]-'0' <= 9
}

func holdsNumbersApart(row rows.Row) bool {
	return slices.ContainsFunc(row.Fields, rows.IsNumber) && !hasJoinedNumbers(row)
}

// hasJoinedNumbers finds a field such as 5;2, which the wrong delimiter cuts from 1,5;2,5.
func hasJoinedNumbers(row rows.Row) bool {
	return slices.ContainsFunc(row.Fields, func(field []byte) bool {
		if rows.IsNumber(field) {
			return false
		}
		pieces := bytes.FieldsFunc(field, isDelimiter)
		return len(pieces) > 1 && allNumbers(pieces)
	})
}

func allNumbers(fields [][]byte) bool {
	return !slices.ContainsFunc(fields, func(field []byte) bool { return !rows.IsNumber(field) })
}

// TextIn returns the first row with text in a column, if the sample has more of that there than numbers.
func (g *Grid) TextIn(column int) (first rows.Row, isText bool) {
	if numbers, texts := tally(g.Sample, column); numbers >= texts {
		return first, false
	}
	return g.Sample[slices.IndexFunc(g.Sample, func(row rows.Row) bool {
		return !rows.IsNumber(row.Field(column)) && !IsMissing(row.Field(column))
	})], true
}

func tally(sample []rows.Row, column int) (numbers, texts int) {
	for _, row := range sample {
		if field := row.Field(column); rows.IsNumber(field) {
			numbers++
		} else if !IsMissing(field) {
			texts++
		}
	}
	return numbers, texts
}

// IsBlank says whether a column has no name, and nothing in the sample.
func (g *Grid) IsBlank(column int) bool {
	return (g.Names == nil || len(g.Names[column]) == 0) &&
		!slices.ContainsFunc(g.Sample, func(row rows.Row) bool { return len(row.Field(column)) > 0 })
}

// Notation settles whether 1,250 and 1.250 are fractions, alike for all the chosen columns.
func (g *Grid) Notation(chosen []int) rows.Notation {
	return notationIn(g.Sample, g.Dialect, chosen...)
}

func describeRows(delimiter byte, headerLine int64) string {
	if headerLine == 0 {
		return describeDelimiter(delimiter) + ", no header"
	}
	return fmt.Sprintf("%s, header on line %d", describeDelimiter(delimiter), headerLine)
}
