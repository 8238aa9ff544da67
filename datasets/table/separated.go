package table

import (
	"bytes"
	"io"
	"strconv"
)

// A dialect is TSV or CSV.
type dialect struct {
	name      string
	separator string
	verbatim  bool // there is no quoting
	text      textWriter
}

// tsv has no quoting, so that cut and awk see each cell as it is.
func tsv() dialect { return dialect{"TSV", "\t", true, appendTSV} }

func csv() dialect { return dialect{"CSV", ",", false, appendCSV} }

func newSeparated(w io.Writer, t Table, d dialect) (encoder, error) {
	l := &lines{w: w, threads: t.Threads, end: "\n", float: appendFloat, check: d.readBackCheck(t.Columns), text: d.text}
	for i, column := range t.Columns {
		l.before = append(l.before, d.separator[:min(i, 1)])
		var err error
		if l.unsent, err = d.text(append(l.unsent, l.before[i]...), []byte(column.Name)); err != nil {
			return nil, err
		}
	}
	l.unsent = append(l.unsent, l.end...)
	return l, nil
}

func appendFloat(line []byte, x float64) ([]byte, error) {
	return strconv.AppendFloat(line, x, 'g', -1, 64), nil
}

func appendTSV(line, text []byte) ([]byte, error) {
	for _, c := range text {
		if c <= '\r' && (c == '\t' || c == '\n' || c == '\r') {
			return nil, refuse("TSV", text, "has a tab or a line end")
		}
	}
	return append(line, text...), nil
}

func appendCSV(line, text []byte) ([]byte, error) {
	if isFormula(text) {
		text = append([]byte{'\''}, text...)
	}
	if !needsQuotes(text) {
		return append(line, text...), nil
	}
	line = append(line, '"')
	for _, c := range text {
		if line = append(line, c); c == '"' {
			line = append(line, c)
		}
	}
	return append(line, '"'), nil
}

// isFormula says whether a spreadsheet would run text. It looks past
// apostrophes, so that a reader can tell the one that is added from the text's own.
func isFormula(text []byte) bool {
	rest := bytes.TrimLeft(text, "'")
	if len(rest) == 0 {
		return false
	}
	switch rest[0] {
	case '+', '-':
		return len(text) == 1 || len(bytes.TrimLeft(text[1:], "0123456789")) > 0
	case '=', '@', '\t', '\r':
		return true
	}
	return false
}

// needsQuotes also covers what readers take for a null, padding or a comment.
func needsQuotes(text []byte) bool {
	if len(text) == 0 {
		return true
	}
	for _, c := range text {
		if c <= ',' && (c == ',' || c == '"' || c == '\n' || c == '\r') {
			return true
		}
	}
	first, last := text[0], text[len(text)-1]
	return first == ' ' || first == '\t' || first == '#' || first == '%' || last == ' ' || last == '\t' ||
		bytes.HasPrefix(text, []byte(byteOrderMark))
}
