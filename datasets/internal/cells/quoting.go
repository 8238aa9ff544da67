package cells

import (
	"bytes"
	"slices"

	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/internal/input"
)

const quotesFix = "give Options.Quoted if quotes enclose cells, as in CSV, or Options.Unquoted if they are part of them, as in Rondo's TSV"

// settleQuotes matters for tabs, which some writers quote as in CSV and others,
// Rondo among them, not at all.
func (h *head) settleQuotes(l *layout, c header, extension string) {
	l.dialect = h.dialect(c.delimiter)
	l.quotesAll = len(c.Text) > 0 && c.Text[0] == '"'
	if h.Quoted || h.Unquoted {
		return
	}
	l.escaped = c.delimiter == ',' || c.delimiter == rows.WholeLine && extension == ".csv"
	if l.escaped || c.delimiter != '\t' && c.delimiter != rows.WholeLine {
		return
	}
	raw := rows.Dialect{Delimiter: c.delimiter, Raw: true}
	if len(c.Fields) > 0 && !bytes.Equal(c.Text, bytes.Join(c.Fields, []byte{'\t'})) {
		return // the header has quotes or padding
	}
	plain, quoted := h.sample(raw, c.End), h.sample(l.dialect, c.End)
	width := max(len(c.Fields), usualWidth(quoted))
	uneven := func(row rows.Row) bool { return len(row.Fields) != width }
	// Where quotes hold tabs or line ends, only reading them gives an even table.
	spans := func(row rows.Row) bool {
		return bytes.ContainsAny(row.Text, "\r\n") || bytes.Count(row.Text, []byte{'\t'}) >= width
	}
	if slices.ContainsFunc(plain, uneven) && slices.ContainsFunc(quoted, spans) && !slices.ContainsFunc(quoted, uneven) {
		return
	}
	l.dialect = raw
	// In one column, the lines of a quoted cell could pass for rows with stray quotes.
	l.mayBeQuoted = width == 1 || slices.ContainsFunc(plain, uneven) ||
		!slices.ContainsFunc(plain, func(row rows.Row) bool { return slices.ContainsFunc(row.Fields, hasStrayQuote) })
}

// hasStrayQuote says whether a writer that quotes could not have written a field.
func hasStrayQuote(field []byte) bool { return bytes.IndexByte(field, '"') >= 0 && !isEnclosed(field) }

func isEnclosed(field []byte) bool {
	return len(field) > 0 && field[0] == '"' && rows.QuotedSize(field) == len(field)
}

// checkQuotes refuses a row that would read otherwise with quotes. That is no
// bad row, since to skip it would lose good ones.
func (l *layout) checkQuotes(fields [][]byte, text []byte) error {
	if bytes.IndexByte(text, '"') < 0 {
		return nil
	}
	unsure := len(fields) < l.least || len(fields) > l.most || l.most == 1 && text[0] == '"'
	for _, at := range l.chosen {
		unsure = unsure || at != absent && at < len(fields) && isEnclosed(fields[at])
	}
	if unsure {
		return rows.Fault(quotesFix, "the quotes in %s may or may not be part of its cells", input.Quote(text))
	}
	return nil
}
