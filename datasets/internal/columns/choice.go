package columns

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/internal/input"
)

// Fix is the remedy for a wrong choice.
const Fix = "give the columns with --source and --target"

// The roles of a column.
const (
	Source = iota
	Target
	Weight
	noRole
)

func roleName(role int) string { return [...]string{"source", "target", "weight"}[role] }

// A Choice holds the column for each role, counted from 0, or -1.
type Choice [3]int

// OfText chooses among columns that have no types, and perhaps no header.
func OfText(header rows.Row, o Options) (Choice, error) {
	for _, f := range o.Flags() {
		if f.IsName() && len(header.Fields) == 0 {
			return Choice{}, rows.Fault("give the column's number, or the right --delimiter",
				"no header names the column %s, given by %s", input.Quote(f.Value), f.Name)
		}
	}
	return choose(header.Fields, "the header "+input.Quote(header.Text), o, func(_ Choice, end int) int {
		if rows.Filled(header.Fields) >= 2 && len(header.Field(end)) == 0 {
			return -1
		}
		return end
	})
}

// choose goes by the flags, then by usual names, then by position. Messages
// call the table title. byPosition returns -1 if it cannot tell.
func choose(names [][]byte, title string, o Options, byPosition func(known Choice, end int) int) (Choice, error) {
	var c Choice
	for role, f := range o.Flags() {
		if c[role] = f.Find(names); c[role] < 0 && f.Value != "" {
			return c, rows.Fault("give "+f.Name+" a name from the header, or a number", "%s has no column %s", title, input.Quote(f.Value))
		}
	}
	var usual [2]int
	usual[Source], usual[Target] = Usual(names)
	if isGuessed := c[Source] != usual[Source] && c[Target] != usual[Target] && min(c[Source], c[Target]) < 0; isGuessed {
		if rivals := rivalsOf(names, usual, c[Weight]); len(rivals) >= 2 {
			return c, rows.Fault(Fix, "%s does not say whether the ends are %s and %s, or %s and %s", title,
				input.Quote(rivals[0]), input.Quote(rivals[1]), input.Quote(names[usual[Source]]), input.Quote(names[usual[Target]]))
		}
	}
	for end := range usual {
		if c[end] < 0 {
			c[end] = usual[end]
		}
		if c[end] < 0 {
			c[end] = slices.IndexFunc(names, func(name []byte) bool { role, _ := roleOf(name); return role == end })
		}
	}
	for end := range usual {
		if c[end] >= 0 {
			continue
		}
		c[end] = byPosition(c, end)
		if role, _ := roleOf(nameAt(names, c[end])); c[end] < 0 || role != noRole {
			return c, rows.Fault(Fix, "%s does not say which column is the %s", title, roleName(end))
		}
	}
	if c[Source] == c[Target] || c[Weight] == c[Source] || c[Weight] == c[Target] {
		return c, rows.Fault(Fix, "one column would serve twice: %s", c.Describe(names))
	}
	return c, nil
}

// Describe puts the choice in words.
func (c Choice) Describe(names [][]byte) string {
	var parts []string
	for role, column := range c {
		if column < 0 {
			continue
		}
		part := fmt.Sprintf("%s in column %d", roleName(role), column+1)
		if name := nameAt(names, column); len(name) > 0 {
			part += " (" + input.Quote(name) + ")"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
}

func nameAt(names [][]byte, column int) []byte { return rows.Row{Fields: names}.Field(column) }
