package delimited

import (
	"bytes"
	"fmt"
	"slices"
	"time"

	"github.com/rondo/rondo/datasets/internal/columns"
	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/internal/input"
)

// A table's first column may number or date its rows, and be no end of an edge.

// hasRowNames says whether each row starts with an integer of its own that the
// header has no name for, as R's write.table has it.
func hasRowNames(header rows.Row, below []rows.Row) bool {
	width := len(header.Fields) + 1
	if !isSplit(header) || slices.ContainsFunc(header.Fields, rows.IsNumber) || len(below) == 0 || rows.Filled(below[0].Fields) != width {
		return false
	}
	seen := map[string]bool{}
	for _, row := range below {
		name := row.Fields[0]
		if len(row.Fields) != width || !rows.IsInteger(name) || seen[string(name)] {
			return false
		}
		seen[string(name)] = true
	}
	return true
}

// checkFirstColumn refuses a choice of columns that the header leaves in doubt.
func (l *layout) checkFirstColumn(edges []rows.Row, o Options) error {
	if !l.hasHeader() || len(edges) == 0 || o.numbersBothEnds() {
		return nil
	}
	if len(edges) > 1 && hasRowNames(l.header, edges) {
		shifted := fmt.Sprintf("--source %d --target %d", l.source+2, l.target+2)
		if l.weight >= 0 {
			shifted += fmt.Sprintf(" --weight %d", l.weight+2)
		}
		return rows.Fault(fmt.Sprintf("if the first field is a row name, as R's write.table adds, give %s; "+
			"if a field holds the delimiter, quote it; to ignore the last field, give --source %d --target %d",
			shifted, l.source+1, l.target+1), "the rows have one field more than the header %s", input.Quote(l.header.Text))
	}
	if usual, _ := columns.Usual(l.header.Fields); usual >= 0 || o.Source != "" || rows.Filled(l.header.Fields) < 3 || l.source > 0 {
		return nil
	}
	if l.holdsDates(edges, 0) || columns.NumbersRows(l.header.Fields[0]) && l.hasSpareNames(edges) {
		return rows.Fault(columnsFix, "the header %s does not say which column is the source, and %s may only number or date the rows",
			input.Quote(l.header.Text), input.Quote(l.header.Fields[0]))
	}
	return nil
}

// hasSpareNames says whether a column beside the two ends could hold names.
func (l *layout) hasSpareNames(edges []rows.Row) bool {
	for column, name := range l.header.Fields {
		if column == l.source || column == l.target || column == l.weight || len(name) == 0 || plainName(name) == "weight" {
			continue
		}
		isFraction := func(row rows.Row) bool { return rows.IsNumber(row.Field(column)) && !rows.IsInteger(row.Field(column)) }
		if !l.holdsDates(edges, column) && !slices.ContainsFunc(edges, isFraction) {
			return true
		}
	}
	return false
}

// holdsDates goes by the column's name too, since a time may be a plain number.
func (l *layout) holdsDates(edges []rows.Row, column int) bool {
	return columns.DatesRows(l.header.Fields[column]) || !slices.ContainsFunc(edges, func(row rows.Row) bool { return !isDate(row.Field(column)) })
}

func isDate(field []byte) bool {
	if clock := bytes.IndexAny(field, " T"); clock >= 0 {
		field = field[:clock]
	}
	return slices.ContainsFunc([]string{"2006-1-2", "2006/1/2", "1/2/2006", "2/1/2006", "2.1.2006"}, func(form string) bool {
		_, err := time.Parse(form, string(field))
		return err == nil
	})
}
