package delimited

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/rondo/rondo/datasets/internal/rows"
)

// maxTitleRows is how far down a header is looked for.
const maxTitleRows = 20

// findHeader returns the header's place in the sample, or -1. Any rows above
// it are a title.
func findHeader(sample []rows.Row, d byte, o Options) int {
	if o.Header == HeaderNo || len(sample) == 0 {
		return -1
	}
	if at := namedHeader(sample, d, o); at >= 0 {
		return at
	}
	for at := range min(len(sample)-1, maxTitleRows) {
		fits := len(sample[at].Fields) == len(sample[at+1].Fields) && isSplit(sample[at])
		if fits && isTitle(sample[:at], sample[at], d) && (o.Header == HeaderYes || headsNumbers(sample[at], sample[at+1:])) {
			return at
		}
	}
	if o.Header == HeaderYes || headsNumbers(sample[0], sample[1:]) {
		return 0
	}
	return -1
}

// namedHeader finds a header by its names: usual ones, or those in the flags.
func namedHeader(sample []rows.Row, d byte, o Options) int {
	for at, row := range sample[:min(len(sample), maxTitleRows)] {
		if !hasColumnNames(row, o) {
			continue
		}
		// A graph of words may have the edge from -> to.
		above, below := sample[:at], sample[at+1:]
		if o.Header == HeaderYes || isTitle(above, row, d) || len(below) >= len(above) &&
			!slices.ContainsFunc(above, startsWithNumbers) && !shareName(sample[:at+1], below) {
			return at
		}
	}
	return -1
}

// shareName says whether a name in the first two columns of above comes again below.
func shareName(above, below []rows.Row) bool {
	isAbove := func(name []byte) bool {
		return len(name) > 0 && slices.ContainsFunc(above, func(row rows.Row) bool {
			return bytes.Equal(name, row.Field(0)) || bytes.Equal(name, row.Field(1))
		})
	}
	return slices.ContainsFunc(below, func(row rows.Row) bool { return isAbove(row.Field(0)) || isAbove(row.Field(1)) })
}

func hasColumnNames(row rows.Row, o Options) bool {
	for _, f := range o.columnFlags() {
		if f.isName() && f.find(row) >= 0 && isSplit(row) {
			return true
		}
	}
	source, _ := usualColumns(row)
	return source >= 0
}

// isTitle says whether none of the rows above a header could be an edge.
func isTitle(above []rows.Row, header rows.Row, d byte) bool {
	return !slices.ContainsFunc(above, func(row rows.Row) bool {
		if d == rows.Blanks {
			return len(row.Fields) == len(header.Fields) || rows.IsNumber(row.Field(0))
		}
		return startsWithNumbers(row) || countFilled(row) >= countFilled(header)
	})
}

// headsNumbers says whether row holds no number and stands above a column of
// them. A row whose names come again below is an edge with a bad weight.
func headsNumbers(row rows.Row, below []rows.Row) bool {
	if slices.ContainsFunc(row.Fields, rows.IsNumber) {
		return false
	}
	// Files that were joined repeat their header.
	below = slices.DeleteFunc(slices.Clone(below), func(other rows.Row) bool { return bytes.Equal(other.Text, row.Text) })
	if shareName([]rows.Row{row}, below) {
		return false
	}
	for column, field := range row.Fields {
		has := func(other rows.Row) bool { return len(other.Field(column)) > 0 }
		hasText := func(other rows.Row) bool { return has(other) && !rows.IsNumber(other.Field(column)) }
		if len(field) > 0 && slices.ContainsFunc(below, has) && !slices.ContainsFunc(below, hasText) {
			return true
		}
	}
	return false
}

// usualColumns finds a source and a target by their names, or returns -1 twice.
// Of several, it takes the nearest two that end alike, as source_id and
// target_id do.
func usualColumns(header rows.Row) (source, target int) {
	type column struct {
		at     int
		suffix string
	}
	var found [otherRole][]column
	for at, field := range header.Fields {
		if r, suffix := roleOf(field); r != otherRole && len(found[r]) < 16 {
			found[r] = append(found[r], column{at, suffix})
		}
	}
	source, target = -1, -1
	best := 2 * rows.MaxColumns
	for _, s := range found[sourceRole] {
		for _, t := range found[targetRole] {
			distance := max(s.at-t.at, t.at-s.at)
			if s.suffix != t.suffix {
				distance += rows.MaxColumns
			}
			if distance < best {
				source, target, best = s.at, t.at, distance
			}
		}
	}
	return source, target
}

// role is what the name of a column says that it holds.
type role int

const (
	sourceRole role = iota
	targetRole
	weightRole
	otherRole
)

func roleOf(field []byte) (r role, suffix string) {
	name := plainName(field)
	for _, suffix := range []string{"", "id", "node", "nodeid", "vertex", "index", "name", "url", "page"} {
		stem, ok := strings.CutSuffix(name, suffix)
		if !ok {
			continue
		}
		switch stem {
		case "source", "src", "from", "origin", "sender", "citing", "follower", "node1", "vertex1", "id1":
			return sourceRole, suffix
		case "target", "tgt", "dst", "dest", "destination", "to", "receiver", "recipient", "cited", "followee", "node2", "vertex2", "id2":
			return targetRole, suffix
		case "weight":
			return weightRole, suffix
		}
		// Alone, these two are as likely to be nodes.
		if suffix != "" && stem == "start" {
			return sourceRole, suffix
		} else if suffix != "" && stem == "end" {
			return targetRole, suffix
		}
	}
	return otherRole, ""
}

// plainName drops case, and the marks that join or decorate words.
func plainName(field []byte) string {
	return strings.Map(func(c rune) rune {
		if strings.ContainsRune(" _-.:#", c) {
			return -1
		}
		return unicode.ToLower(c)
	}, string(field))
}

func startsWithNumbers(row rows.Row) bool {
	return rows.IsNumber(row.Field(0)) && rows.IsNumber(row.Field(1))
}

func countFilled(row rows.Row) int {
	n := 0
	for _, field := range row.Fields {
		n += min(len(field), 1)
	}
	return n
}
