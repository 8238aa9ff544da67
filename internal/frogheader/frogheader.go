// Package frogheader knows a link export of Screaming Frog's by its header.
package frogheader

import (
	"slices"
	"strings"
	"unicode"
)

// Is reports whether head, the first decompressed bytes of a file, has the
// header of a link export. Other tables have a type, a source and a destination
// too, so it takes two more of the export's columns, or one and a hyperlink.
func Is(head []byte) bool {
	lines := strings.FieldsFunc(strings.Map(plain, string(head)), func(c rune) bool { return c == '\n' || c == '\r' })
	for at, line := range lines {
		names := cellsOf(line)
		if count(names, "type") == 0 || count(names, "source", "from") == 0 || count(names, "destination", "to") == 0 {
			continue
		}
		own := count(names, "anchor", "anchortext", "alttext", "follow", "rel", "statuscode", "pathtype", "linkpath", "linkposition", "linkorigin",
			"ancrage", "textealt", "suivre", "codedestatut", "chemindulien", "positiondulien", "originedulien")
		if own > 1 || own == 1 && slices.ContainsFunc(lines[at+1:], isHyperlink) {
			return true
		}
	}
	return false
}

// plain drops case, quotes and the marks between words. The names are ASCII, so
// dropping all else reads them in UTF-16 and after a byte-order mark too.
func plain(c rune) rune {
	if c == 0 || c > unicode.MaxASCII || strings.ContainsRune(`" _-.:#`, c) {
		return -1
	}
	return unicode.ToLower(c)
}

func cellsOf(line string) []string {
	return strings.FieldsFunc(line, func(c rune) bool { return strings.ContainsRune(",;\t|", c) })
}

func isHyperlink(line string) bool {
	return count(cellsOf(line), "hyperlink", "hyperlien", "ahref", "href") > 0
}

// count returns how many of the words are among the cells.
func count(cells []string, words ...string) (n int) {
	for _, word := range words {
		if slices.Contains(cells, word) {
			n++
		}
	}
	return n
}
