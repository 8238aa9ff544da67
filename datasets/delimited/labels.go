package delimited

import (
	"bytes"
	"context"
	"io"
	"slices"

	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/internal/input"
)

// ReadLabels calls each, in order, with the id and the label in every row of a
// table, such as Common Crawl's vertices or Gephi's nodes. Both are valid only
// during the call. Where the label is empty, each gets the id for it.
//
// A header such as "Id,Label" picks the columns; without one they are the first
// two. Of o, only Encoding applies. An error from each is returned with the file
// and the line.
func ReadLabels(ctx context.Context, name string, r io.Reader, o Options, each func(id, label []byte) error) error {
	l := &list{text: rows.NewReader(name, r), value: 1}
	if err := l.text.Decode(o.Encoding); err != nil {
		return err
	}
	if err := l.guessLabels(); err != nil {
		return err
	}
	// Under "id name", as with no header, a label may hold spaces.
	named := len(l.header.Fields) > 0 && (l.dialect.Delimiter != rows.Blanks || len(l.header.Fields) > 2 || l.name > 0)
	width := 0
	return l.scan(ctx, func(s *rows.Scanner) (err error) {
		var id, label []byte
		switch {
		case slices.EqualFunc(s.Fields, l.header.Fields, bytes.Equal):
			return nil // files that were joined repeat their header
		case named:
			id, label, err = l.cells(s)
		default:
			if width == 0 {
				width = len(s.Fields)
			}
			id, label, err = l.firstTwo(s, width)
		}
		if err != nil {
			return err
		}
		if len(label) == 0 {
			label = id
		}
		return each(id, label)
	})
}

// guessLabels finds the delimiter and the columns, and discards all above the first id.
func (l *list) guessLabels() error {
	delimiters := []byte("\t" + punctuation + " ")
	l.text.SkipLines(func(line []byte, _ int64) bool {
		d, hint := rows.SeparatorHint(line)
		if hint && d != 0 {
			delimiters = []byte{d}
		}
		return hint || bytes.HasPrefix(line, []byte("% ")) || bytes.HasPrefix(line, []byte("##"))
	})
	split := samples{}
	for _, d := range delimiters {
		split[d] = l.text.Sample(rows.Dialect{Delimiter: d})
		l.dialect.Delimiter = d
		if found, err := l.takeLabelHeader(split[d]); found {
			return err
		}
	}

	l.dialect.Delimiter = split.partsLabels(delimiters)
	l.skipOtherHeader(split[l.dialect.Delimiter])
	return nil
}

// skipOtherHeader discards a row with no number above integer ids, and any title.
func (l *list) skipOtherHeader(sample []rows.Row) {
	isWord := func(row rows.Row) bool { return !rows.IsInteger(row.Field(0)) }
	at := slices.IndexFunc(sample, func(row rows.Row) bool { return !isWord(row) })
	if at < 1 || at > maxTitleRows || slices.ContainsFunc(sample[at:], isWord) {
		return
	}
	header := sample[at-1]
	if len(header.Field(0)) > 0 && !slices.ContainsFunc(header.Fields, rows.IsNumber) && isTitle(sample[:at-1], sample[at], l.dialect.Delimiter) {
		l.headerLine = l.text.Lines + header.Line
		l.text.Discard(sample[at].Start)
	}
}

// partsLabels prefers tabs, then a delimiter that gives integer ids: a label may
// hold any of the others.
func (split samples) partsLabels(delimiters []byte) byte {
	for _, d := range delimiters {
		if splitsMost(split[d]) && (d == '\t' || startWithIntegers(split[d])) {
			return d
		}
	}
	return delimiters[max(0, slices.IndexFunc(delimiters, func(d byte) bool { return splitsMost(split[d]) }))]
}

func startWithIntegers(sample []rows.Row) bool {
	n := 0
	for _, row := range sample {
		if rows.IsInteger(row.Field(0)) {
			n++
		}
	}
	return 2*n >= len(sample)
}

// takeLabelHeader looks for a row with a usual name for the ids.
func (l *list) takeLabelHeader(sample []rows.Row) (found bool, err error) {
	for at, row := range sample[:min(len(sample), maxTitleRows)] {
		id := findColumn(row, -1, "id", "nodeid", "vertexid", "pageid", "node", "vertex", "key", "index", "name")
		label := findColumn(row, id, "label", "name", "title", "host", "hostname", "revhost", "domain", "url", "page")
		if id < 0 || !isSplit(row) || slices.ContainsFunc(row.Fields, rows.IsNumber) || !isTitle(sample[:at], row, l.dialect.Delimiter) {
			continue
		}
		switch width := rows.Filled(row.Fields); {
		case label >= 0:
		case at > 0 || l.dialect.Delimiter == rows.Blanks && width > 2:
			continue
		case width == 2 && plainName(row.Fields[id]) == "name":
			id, label = 1-id, id
		case width == 2:
			label = 1 - id
		default:
			return true, l.text.Locate(row.Line, rows.Fault(`head that column "label"`, "the header %s does not say which column holds the labels", input.Quote(row.Text)))
		}
		l.setHeader(row, id, label)
		return true, nil
	}
	return false, nil
}

// findColumn returns the column, other than taken, with the earliest of names, or -1.
func findColumn(header rows.Row, taken int, names ...string) int {
	column, best := -1, len(names)
	for at, field := range header.Fields {
		if rank := slices.Index(names, plainName(field)); rank >= 0 && rank < best && at != taken {
			column, best = at, rank
		}
	}
	return column
}

// firstTwo returns the id and the label in the first two columns.
func (l *list) firstTwo(s *rows.Scanner, width int) (id, label []byte, err error) {
	switch d := l.dialect.Delimiter; {
	case len(s.Fields[0]) == 0:
		return nil, nil, rows.Fault("fill it in", "%s has no id", input.Quote(s.Text()))
	case len(s.Fields) == 1 && d == rows.Blanks:
		return s.Fields[0], nil, nil
	case len(s.Fields) == 1:
		return nil, nil, rows.Fault("if the file is not cut short, put an id and a label on each line, parted alike", "%s has an id but no label", input.Quote(s.Text()))
	case d == rows.Blanks && len(s.Fields) > 2 && bytes.HasPrefix(trimSpaces(s.Text()), s.Fields[0]):
		// The label is the rest of the line, as in "7 New York".
		return s.Fields[0], bytes.Trim(trimSpaces(s.Text())[len(s.Fields[0]):], " \t"), nil
	case d != '\t' && d != rows.Blanks && len(s.Fields) != width && max(rows.Filled(s.Fields), width) > 2:
		return nil, nil, rows.Fault("quote labels that hold the delimiter", "%s has %d fields, but the first row has %d", input.Quote(s.Text()), len(s.Fields), width)
	}
	return s.Fields[0], s.Fields[1], nil
}
