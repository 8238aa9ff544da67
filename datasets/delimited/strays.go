package delimited

import "github.com/rondo/rondo/datasets/internal/rows"

// Among integers, another name is more often a comment, a missing value or a
// footer than a node. It is kept, with a warning.

// expectIntegers says for the source and the target whether its names should
// be integers: most are, or most are numbers such as 2.0 beside such an end.
func (l *layout) expectIntegers(edges []rows.Row) [2]bool {
	var most, numbers [2]bool
	for end, column := range [2]int{l.source, l.target} {
		integers, fractions, words := 0, 0, map[string]bool{} // a mark such as NA counts once
		for _, row := range edges {
			row.Fields = l.respace(row.Fields, row.Text, nil)
			switch name := row.Field(column); {
			case rows.IsInteger(name):
				integers++
			case rows.IsNumber(name):
				fractions++
			default:
				words[string(name)] = true
			}
		}
		most[end], numbers[end] = integers > fractions+len(words), integers+fractions > len(words)
	}
	return [2]bool{most[0] || most[1] && numbers[0], most[1] || most[0] && numbers[1]}
}

func (l *layout) noteStray(s *rows.Scanner, source, target []byte) {
	if l.wantsInteger[0] && !rows.IsInteger(source) {
		s.Suspect(source)
	} else if l.wantsInteger[1] && !rows.IsInteger(target) {
		s.Suspect(target)
	}
}
