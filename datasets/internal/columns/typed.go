package columns

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/internal/input"
)

// A Class is a family of types.
type Class int

// The classes. Other cannot be read at all, and neither Boolean nor Null can be
// any part of an edge.
const (
	Other Class = iota
	Signed
	Unsigned
	Float
	Decimal
	Bytes
	UUID
	Boolean // a byte that is 0 or 1
	Null
)

// A Type says how to read the bytes of a cell. Numbers are little-endian,
// unless they are decimals that say otherwise.
type Type struct {
	Class     Class
	Width     int // in bytes; 0 if it varies
	Scale     int // of a Decimal
	BigEndian bool
	Holds     string // if it is no part of an edge, in words such as "timestamps"
}

func (t Type) isName() bool {
	return t.Holds == "" && t.Class != Float && (t.Class != Decimal || t.Scale == 0)
}

// misfit says what a column holds, if that rules it out for a role.
func (t Type) misfit(role int) string {
	switch {
	case t.Holds != "":
		return t.Holds
	case role == Weight && (t.Class == Bytes || t.Class == UUID):
		return "text"
	case role != Weight && t.Class == Decimal && t.Scale != 0:
		return "fractions"
	}
	return ""
}

// A Column is one top-level column of a typed table.
type Column struct {
	Name string
	Type
}

// NamesOf returns the names of the columns.
func NamesOf(table []Column) (names [][]byte) {
	for _, column := range table {
		names = append(names, []byte(column.Name))
	}
	return names
}

// ofTyped chooses the source, the target and any weight.
func ofTyped(format string, table []Column, o Options) (*Layout, error) {
	if len(table) > rows.MaxColumns {
		return nil, fmt.Errorf("the table has more than the limit of %d columns", rows.MaxColumns)
	}
	names := NamesOf(table)
	title := DescribeTable(names)
	for _, f := range o.Flags() {
		if f.Find(names) >= len(names) {
			return nil, rows.Fault("give "+f.Name+" a name from the header, or a lower number", "%s has no column %s", title, f.Value)
		}
	}
	c, err := choose(names, title, o, func(known Choice, end int) int { return byPosition(table, known, end) })
	if err != nil {
		return nil, err
	}
	l := &Layout{Guessed: format + ", " + c.Describe(names)}
	for role, at := range c {
		if at < 0 {
			continue
		}
		if holds := table[at].misfit(role); holds != "" {
			return nil, &input.Error{
				Err:     fmt.Errorf("the column %s holds %s, which cannot be a %s", input.Quote(names[at]), holds, roleName(role)),
				Guessed: l.Guessed, Fix: "give another column with --" + roleName(role),
			}
		}
		l.Columns, l.types = append(l.Columns, at), append(l.types, table[at].Type)
	}
	return l, nil
}

// byPosition takes the first two columns, as in text. If either cannot be a
// name, exactly two others must be able to.
func byPosition(table []Column, known Choice, end int) int {
	var fit []int
	skipped := false
	for at, column := range table {
		role, _ := roleOf([]byte(column.Name))
		switch {
		case at == known[1-end]:
			fit = append(fit, at)
		case at == known[Weight] || role == Weight || strings.HasPrefix(column.Name, "__index_level_"): // pandas adds those
		case column.isName():
			fit = append(fit, at)
		case len(fit) >= 2:
		case column.Class == Float:
			return -1 // R and pandas often keep ids so
		default:
			skipped = true
		}
	}
	if len(fit) < 2 || len(fit) > 2 && (skipped || numbersRows(table[fit[0]].Name) && fit[0] != known[1-end]) {
		return -1
	}
	if fit[end] == known[1-end] && len(fit) == 2 {
		return fit[1-end]
	}
	return fit[end]
}

func numbersRows(name string) bool {
	return slices.Contains([]string{"", "id", "index", "edgeid", "rowid", "unnamed0"}, PlainName([]byte(name)))
}

// DescribeTable lists the first few names, for a message.
func DescribeTable(names [][]byte) string {
	const shown = 12
	var quoted []string
	for _, name := range names[:min(len(names), shown)] {
		quoted = append(quoted, input.Quote(name))
	}
	if len(names) > shown {
		quoted = append(quoted, "...")
	}
	return "the table (" + strings.Join(quoted, ", ") + ")"
}

// Locate puts a file's name on an error, unless the work was cancelled.
func Locate(name string, err error) error {
	if err == nil || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	if fault := new(input.Error); errors.As(err, &fault) {
		fault.File = name
		return fault
	}
	return &input.Error{File: name, Err: err}
}
