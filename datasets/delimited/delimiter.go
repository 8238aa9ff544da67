package delimited

import (
	"bytes"
	"slices"

	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/internal/input"
)

// punctuation lists the delimiters, beside tabs and spaces, that are guessed.
const punctuation = ",;|"

// samples holds the first rows as each delimiter would split them.
type samples map[byte][]rows.Row

// guessDelimiter prefers the delimiter that reveals a header, then tabs, then
// punctuation, then spaces: the order in which they are unlikely in a name.
func guessDelimiter(r *rows.Reader, o Options) (byte, error) {
	split := samples{}
	for _, d := range []byte("\t" + punctuation + " ") {
		split[d] = r.Sample(rows.Dialect{Delimiter: d})
		if o.Header != HeaderNo && revealsHeader(split[d], d, o) {
			return d, nil
		}
	}
	if splitsMost(split['\t']) {
		if split.mixTabsAndSpaces(o) {
			return rows.Blanks, nil
		}
		return '\t', nil
	}

	var present, outermost []byte
	for _, d := range []byte(punctuation) {
		if splitsMost(split[d]) {
			present = append(present, d)
		}
	}
	for _, d := range present {
		if !namesHold(split[d], string(slices.DeleteFunc(slices.Clone(present), func(c byte) bool { return c == d }))) {
			outermost = append(outermost, d)
		}
	}
	switch sure := len(outermost) == 1; {
	case len(present) == 0:
		return split.withoutEdges(), nil
	case sure && !namesHold(split[outermost[0]], " "):
		return outermost[0], nil
	case spacesDelimit(split[rows.Blanks], string(present)):
		return rows.Blanks, nil
	case sure && outermost[0] != '|':
		return outermost[0], nil
	}
	row := split[present[0]][0]
	return 0, r.Locate(row.Line, rows.Fault("give --delimiter", "more than one delimiter could split %s", input.Quote(row.Text)))
}

// withoutEdges picks spaces, unless they split nothing and another delimiter
// does: then its messages will make more sense.
func (split samples) withoutEdges() byte {
	for _, d := range []byte(" \t" + punctuation) {
		if slices.ContainsFunc(split[d], isSplit) || len(split[d]) == 0 && d != ' ' && len(split[' ']) > 0 {
			return d
		}
	}
	return rows.Blanks
}

func revealsHeader(sample []rows.Row, d byte, o Options) bool {
	at := namedHeader(sample, d, o)
	if at < 0 || !isSplit(sample[at]) {
		return false
	}
	// Prose can hold "from" and "to" between spaces.
	return d != rows.Blanks || at+1 < len(sample) && len(sample[at+1].Fields) == len(sample[at].Fields) &&
		!bytes.ContainsAny(sample[at].Text, "\t"+punctuation)
}

func isSplit(row rows.Row) bool { return rows.Filled(row.Fields) >= 2 }

// splitsMost allows for titles and bad rows, which must not sway the guess.
func splitsMost(sample []rows.Row) bool {
	n := 0
	for _, row := range sample {
		if isSplit(row) {
			n++
		}
	}
	return n > 0 && 2*n >= len(sample)
}

// mixTabsAndSpaces says whether tabs alone leave some rows without two names,
// while runs of tabs and spaces give an even table.
func (split samples) mixTabsAndSpaces(o Options) bool {
	tabs, blanks := split['\t'], split[rows.Blanks]
	lacksName := func(row rows.Row) bool { return len(row.Field(0)) == 0 || len(row.Field(1)) == 0 }
	uneven := func(row rows.Row) bool { return len(row.Fields) != len(blanks[0].Fields) }
	// The same gap in each row is an empty column, which flags may count.
	counted := o.Source != "" || o.Target != ""
	return !counted && len(blanks) == len(tabs) && !slices.ContainsFunc(blanks, uneven) &&
		slices.ContainsFunc(tabs[findHeader(tabs, '\t', o)+1:], lacksName)
}

// namesHold says whether the first two columns of most rows hold any of chars.
func namesHold(sample []rows.Row, chars string) bool {
	n := 0
	for _, row := range sample {
		if row.Text[0] != '"' && (bytes.ContainsAny(row.Field(0), chars) || bytes.ContainsAny(row.Field(1), chars)) {
			n++
		}
	}
	return 2*n >= len(sample)
}

// spacesDelimit says whether the marks occur only where they need not delimit:
// inside URLs and numbers, or after two integers.
func spacesDelimit(sample []rows.Row, marks string) bool {
	for _, row := range sample {
		if rows.IsInteger(row.Field(0)) && rows.IsInteger(row.Field(1)) {
			continue
		}
		for _, field := range row.Fields {
			if !bytes.ContainsAny(field, marks) {
				continue
			}
			inside := !bytes.ContainsAny(field[len(field)-1:], marks)
			isURL := bytes.Contains(field, []byte("://")) && bytes.Contains(row.Field(1), []byte("://"))
			if !inside || !isURL && !rows.IsNumber(field) {
				return false
			}
		}
	}
	return splitsMost(sample)
}
