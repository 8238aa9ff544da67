package delimited

import (
	"bytes"
	"context"
	"io"
	"math"
	"slices"

	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/internal/input"
)

// ReadValues calls each with every name in a list, such as seeds or an earlier
// result, and with the value that follows it if one is given. A value is finite
// and not negative.
//
// known says whether the graph has a name. It tells a header from a name, and
// the name "Apollo 11" from "Apollo" with the value 11: a line that is a known
// name as a whole has no value. Names that are not known reach each too.
//
// Of o, only Encoding applies. An error from each is returned with the file and
// the line.
func ReadValues(ctx context.Context, name string, r io.Reader, o Options,
	known func(name string) bool, each func(name string, value float64, given bool) error,
) error {
	l, err := openList(name, r, o, known)
	if err != nil {
		return err
	}
	if err := l.checkValueColumn(); err != nil {
		return err
	}
	var notation rows.Notation
	for _, row := range l.text.Sample(l.dialect) {
		value := row.Field(l.value)
		if !l.isTable() {
			_, value = splitLine(row.Text, known)
		}
		notation.Observe(value)
	}
	return l.scan(ctx, func(s *rows.Scanner) error {
		node, field, err := l.entry(s, known)
		if err != nil || len(node) == 0 {
			return err
		}
		if len(field) == 0 && !l.dialect.Raw {
			return each(string(node), 0, false)
		}
		value, err := notation.Parse(field)
		if err != nil {
			return err
		}
		if value < 0 || math.IsNaN(value) || math.IsInf(value, 0) {
			return rows.Fault("", "the value %s must be finite and not negative", input.Quote(field))
		}
		return each(string(node), value, true)
	})
}

// checkValueColumn refuses a header that leaves a choice of values.
func (l *list) checkValueColumn() error {
	names := l.header.Fields
	if rows.Filled(names) <= 2 || isOwnResult(l.header.Text) || l.value >= 0 && !slices.ContainsFunc(names[l.value+1:], headsValues) {
		return nil
	}
	return l.text.Locate(l.headerLine-l.text.Lines, rows.Fault("keep one column of names, and at most one of values",
		"the header %s does not say which column holds the values", input.Quote(l.header.Text)))
}

// entry returns the name and the value of a row. An empty row has neither.
func (l *list) entry(s *rows.Scanner, known func(string) bool) (name, value []byte, err error) {
	if !l.isTable() {
		name, value = splitLine(s.Text(), known)
		return name, value, nil
	}
	name, value, err = l.cells(s)
	// A spreadsheet or a person may have saved the result again, with the same header.
	if l.dialect.Raw && !known(string(name)) {
		if plain := rows.Unquote(trimSpaces(name)); known(string(plain)) {
			name = plain
		}
	}
	return name, trimSpaces(value), err
}

// splitLine finds the name and any value on a line with no header above it.
// It prefers a split that gives a known name, then one that gives a number.
func splitLine(line []byte, known func(string) bool) (name, value []byte) {
	line = bytes.Trim(line, " \t")
	if whole := rows.Unquote(line); known(string(whole)) {
		return whole, nil
	}
	line = bytes.TrimRight(line, " \t,;")
	name = rows.Unquote(line)
	if len(name) == 0 || known(string(name)) {
		return name, nil
	}
	// A value in quotes may hold a decimal comma.
	before := line
	if open, quoted := bytes.CutSuffix(line, []byte(`"`)); quoted {
		before = line[:max(0, bytes.LastIndexByte(open, '"'))]
	}
	best := 0
	for _, d := range []byte("\t;, ") {
		at := bytes.LastIndexByte(before, d)
		if at <= 0 {
			continue
		}
		left, right := rows.Unquote(bytes.TrimRight(line[:at], " \t")), rows.Unquote(bytes.TrimLeft(line[at+1:], " \t"))
		score := 0
		if known(string(left)) {
			score += 2
		}
		if rows.IsNumber(right) {
			score++
		}
		if score > best {
			name, value, best = left, right, score
		}
	}
	return name, value
}

func startsWithKnown(line []byte, known func(string) bool) bool {
	name, _ := splitLine(line, known)
	return known(string(name))
}
