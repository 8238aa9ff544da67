// Package printable keeps users' text from acting on a terminal.
package printable

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// Line spells out, as Go does, each character that is not graphic and each
// byte that is not UTF-8.
func Line(text string) string {
	var safe strings.Builder
	for len(text) > 0 {
		c, size := utf8.DecodeRuneInString(text)
		if strconv.IsGraphic(c) && c != utf8.RuneError {
			safe.WriteString(text[:size])
		} else {
			safe.WriteString(strings.Trim(strconv.Quote(text[:size]), `"`))
		}
		text = text[size:]
	}
	return safe.String()
}

// Lines is Line for a message, which keeps its line ends and indents.
func Lines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = Line(strings.ReplaceAll(line, "\t", "    "))
	}
	return strings.Join(lines, "\n")
}
