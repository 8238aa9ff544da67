package delimited

import (
	"math"

	"github.com/rondo/rondo/datasets/internal/rows"
)

// Among integers, another name is more often a comment, a missing value or a
// footer than a node. It is kept, with a warning.

// expectIntegers says for the source and the target whether its names should
// be integers: most are, or most are whole, as 2.0 is, beside such an end.
func (l *layout) expectIntegers(edges []rows.Row) [2]bool {
	var most, whole [2]bool
	for end, column := range [2]int{l.source, l.target} {
		var integers, respelled, fractions int
		words := map[string]bool{} // a mark such as NA counts once
		for _, row := range edges {
			row.Fields = l.respace(row.Fields, row.Text, nil)
			name := row.Field(column)
			switch value, err := (rows.Notation{}).Parse(name); {
			case rows.IsInteger(name):
				integers++
			case err != nil:
				words[string(name)] = true
			case value == math.Trunc(value):
				respelled++
			default:
				fractions++
			}
		}
		most[end] = integers > respelled+fractions+len(words)
		whole[end] = fractions == 0 && integers+respelled > len(words)
	}
	return [2]bool{most[0] || most[1] && whole[0], most[1] || most[0] && whole[1]}
}

func (l *layout) noteStray(s *rows.Scanner, source, target []byte) {
	if l.wantsInteger[0] && !rows.IsInteger(source) {
		s.Suspect(source)
	} else if l.wantsInteger[1] && !rows.IsInteger(target) {
		s.Suspect(target)
	}
}
