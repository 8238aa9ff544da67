package delimited

import (
	"bytes"
	"context"
	"io"
	"slices"

	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/internal/input"
)

// ReadNames calls each with every name in a list of one name a line. A name may
// hold spaces and commas, and is valid only during the call. Under a header
// such as "Id,Label", the names are one column of a table. Of o, only Encoding
// applies. An error from each is returned with the file and the line.
func ReadNames(ctx context.Context, name string, r io.Reader, o Options, each func(name []byte) error) error {
	l, err := openList(name, r, o, func(string) bool { return false })
	if err != nil {
		return err
	}
	return l.scan(ctx, func(s *rows.Scanner) error {
		node := s.Fields[0]
		if l.isTable() {
			if node, _, err = l.cells(s); err != nil {
				return err
			}
		} else if bytes.IndexByte(node, '\t') >= 0 {
			return rows.Fault(`put one name on each line, or a header such as "node<TAB>label" above a table`, "%s has more than one field", input.Quote(node))
		}
		return each(node)
	})
}

// list is a file of names, with or without values. Each line stands alone
// unless a header makes it a table.
type list struct {
	text        *rows.Reader
	dialect     rows.Dialect
	name, value int // columns of a table; value is -1 if there is none
	width       int
}

// openList discards everything above the first name.
func openList(name string, r io.Reader, o Options, known func(string) bool) (*list, error) {
	l := &list{text: rows.NewReader(name, r), dialect: rows.Dialect{Delimiter: rows.WholeLine}}

	// Rondo writes its result with no quotes, whatever the names hold.
	raw := rows.Dialect{Delimiter: '\t', Raw: true}
	head, final := l.text.Head()
	if s := rows.NewScanner(raw, head, final); s.Next() && s.Line == 1 && string(s.Text()) == "node\trank" {
		l.dialect, l.value, l.width = raw, 1, 2
		l.text.Discard(len(head) - len(s.Rest()))
		return l, nil
	}

	if err := l.text.Decode(o.Encoding); err != nil {
		return nil, err
	}
	l.text.SkipLines(func(line []byte, _ int64) bool {
		_, hint := rows.SeparatorHint(line)
		return (hint || line[0] == '#') && !startsWithKnown(line, known)
	})
	for _, d := range []byte("\t,; \n") {
		if l.takeHeader(d, known) {
			break
		}
	}
	return l, nil
}

// takeHeader looks for a header that d delimits, above every known name.
func (l *list) takeHeader(d byte, known func(string) bool) bool {
	sample := l.text.Sample(rows.Dialect{Delimiter: d})
	for at, row := range sample[:min(len(sample), maxTitleRows)] {
		name, value := slices.IndexFunc(row.Fields, headsNames), slices.IndexFunc(row.Fields, headsValues)
		var found bool
		switch {
		case name < 0 || known(string(row.Text)):
		case value >= 0:
			found = d != rows.Blanks || len(row.Fields) == 2
		case d == rows.WholeLine:
			// A lone word is a name, unless the rows below it are of another kind.
			found = at == 0 && (all(sample[1:], func(below rows.Row) bool { return rows.IsInteger(below.Field(0)) }) ||
				len(sample) > 1 && startsWithKnown(sample[1].Text, known))
		case d != rows.Blanks:
			found = len(row.Fields) > 1 && !slices.ContainsFunc(row.Fields, rows.IsNumber) && isTitle(sample[:at], row, d)
			if found && rows.Filled(row.Fields) == 2 {
				value = 1 - name
			}
		}
		if found {
			l.dialect.Delimiter, l.name, l.value, l.width = d, name, value, len(row.Fields)
			l.text.Discard(row.End)
			return true
		}
		if startsWithKnown(row.Text, known) {
			break
		}
	}
	return false
}

func headsNames(field []byte) bool {
	switch plainName(field) {
	case "node", "nodes", "nodeid", "id", "name", "vertex", "seed", "seeds", "url", "page":
		return true
	}
	return false
}

func headsValues(field []byte) bool {
	switch plainName(field) {
	case "rank", "pagerank", "pr", "score", "weight", "value":
		return true
	}
	return false
}

func (l *list) isTable() bool { return l.dialect.Delimiter != rows.WholeLine }

// cells returns the name and the value in a row of a table.
func (l *list) cells(s *rows.Scanner) (name, value []byte, err error) {
	row := rows.Row{Fields: s.Fields}
	switch {
	case rows.Filled(s.Fields) > l.width:
		return nil, nil, rows.Fault("quote names that hold the delimiter", "%s has more fields than the header", input.Quote(s.Text()))
	case len(row.Field(l.name)) == 0:
		return nil, nil, rows.Fault("", "%s has no name in column %d", input.Quote(s.Text()), l.name+1)
	}
	return row.Field(l.name), row.Field(l.value), nil
}

// scan calls each for the rows in order.
func (l *list) scan(ctx context.Context, each func(*rows.Scanner) error) error {
	return l.text.Scan(ctx, 1, l.dialect, func(_ int, s *rows.Scanner) error {
		for s.Next() {
			if l.text.Decoded {
				if err := checkDecoded(s.Text()); err != nil {
					return err
				}
			}
			if err := each(s); err != nil {
				return err
			}
		}
		return nil
	})
}
