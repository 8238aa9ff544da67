package cells

import (
	"bytes"
	"context"
	"slices"

	"github.com/rondo/rondo/datasets/internal/columns"
	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/internal/input"
)

// read gives each the rows that are left in r.
func (l *layout) read(ctx context.Context, r *rows.Reader, name string, each func(*Row) error) error {
	row := &Row{File: name, guessed: l.guessed, names: l.names, chosen: l.chosen}
	for _, notation := range l.notations {
		row.Cells = append(row.Cells, Cell{stored: columns.Type{Class: columns.Bytes}, notation: notation})
	}
	return r.Walk(ctx, l.dialect, func(s *rows.Scanner) error {
		for s.NextOrEmpty() {
			if l.isEmpty(s) {
				continue
			}
			repeated, err := l.repeatsHeader(s)
			if err == nil && l.mayBeQuoted {
				err = l.checkQuotes(s.Fields, s.Text())
			}
			if err != nil {
				located := r.Locate(s.Line, err)
				located.Guessed = l.guessed
				return located
			}
			if repeated && !l.wordsOnly {
				continue
			}
			if row.Number, row.Bad = r.Lines+s.Line, l.check(s, repeated); row.Bad != nil {
				row.Bad = badRow("", l.guessed, row.Bad)
			} else {
				l.fill(row.Cells, s.Fields)
			}
			if err := each(row); err != nil {
				return err
			}
		}
		return nil
	})
}

// isEmpty keeps "","" where the writer quotes only what it must, as Rondo does.
func (l *layout) isEmpty(s *rows.Scanner) bool {
	if rows.Filled(s.Fields) == 0 {
		return l.quotesAll || bytes.IndexByte(s.Text(), '"') < 0
	}
	return len(s.Fields) < l.least && len(bytes.TrimSpace(s.Text())) == 0
}

// repeatsHeader finds the headers inside files that were joined.
func (l *layout) repeatsHeader(s *rows.Scanner) (bool, error) {
	if len(s.Fields) != len(l.header) {
		return false, nil
	}
	same := true
	for at, field := range s.Fields {
		if at == 0 {
			field = bytes.TrimPrefix(field, []byte("\uFEFF"))
		}
		if !l.repeats[string(field)] {
			return false, nil
		}
		same = same && string(field) == l.header[at]
	}
	if same || slices.ContainsFunc(l.header, func(name string) bool {
		return !slices.ContainsFunc(s.Fields, func(field []byte) bool { return string(bytes.TrimPrefix(field, []byte("\uFEFF"))) == name })
	}) {
		return same, nil
	}
	return false, rows.Fault("give the files that were joined one by one", "%s is the header in another order", input.Quote(s.Text()))
}

// check refuses a row whose cells may not be in their columns.
func (l *layout) check(s *rows.Scanner, repeated bool) error {
	fields, fix := len(s.Fields), ""
	switch {
	case repeated:
		return rows.Fault("if it is data, give the header's line as Options.Header; if files were joined, give them one by one",
			"%s repeats the header", input.Quote(s.Text()))
	case fields > len(l.names) && rows.Filled(s.Fields) > len(l.names):
		fix = "put quotes around cells that hold the delimiter, or give the right Options.Delimiter"
	case (fields < l.least || fields > l.most) && !l.Ragged:
		fix = "if rows may leave out or add empty cells at their end, give Options.Ragged"
	case l.decoded:
		return rows.CheckDecoded(s.Text())
	default:
		return nil
	}
	if rows.IsComment(s.Text()) {
		fix = "if it is a comment, move it above the table, since a row may start with # too"
	}
	return rows.Fault(fix, "the table has %d columns, but %s has %d", max(l.least, rows.Filled(l.names)), input.Quote(s.Text()), fields)
}

func (l *layout) fill(cells []Cell, fields [][]byte) {
	for i, at := range l.chosen {
		var field []byte
		if at != absent && at < len(fields) {
			field = fields[at]
		}
		if l.escaped {
			field = rows.Unescape(field)
		}
		cells[i].data = field
	}
}
