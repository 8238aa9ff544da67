package delimited

import (
	"bytes"
	"slices"

	"github.com/rondo/rondo/datasets/internal/columns"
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
	for _, f := range o.columns().Flags() {
		if f.IsName() && f.Find(row.Fields) >= 0 && isSplit(row) {
			return true
		}
	}
	source, _ := columns.Usual(row.Fields)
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

func plainName(field []byte) string { return columns.PlainName(field) }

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
