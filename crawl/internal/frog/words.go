package frog

import (
	"slices"
	"strings"
	"unicode"
)

// A Kind is what a row's Type makes of it.
type Kind uint8

// The kinds of row.
const (
	// Other is an image, a script, a style, an hreflang, a next page and the like.
	Other Kind = iota
	// Hyperlink is an <a> or an <area>.
	Hyperlink
	// Redirect is any that Screaming Frog tells apart: HTTP, HSTS, refresh or JavaScript.
	Redirect
	// Canonical is from the page or from its response.
	Canonical
)

// kindOf goes by words, since versions spell one type as HTML_HREFLANG and as HTML Hreflang.
func kindOf(cell string) (kind Kind, known bool) {
	words := wordsOf(cell)
	switch {
	case len(words) == 1 && hasAny(words, "hyperlink", "ahref", "href", "hyperlien"):
		return Hyperlink, true
	case hasAny(words, "redirect", "redirection", "refresh", "metarefresh", "hsts"):
		return Redirect, true
	case hasAny(words, "canonical", "canonique"):
		return Canonical, true
	}
	return Other, hasAny(words, "img", "image", "css", "js", "javascript", "hreflang", "prev", "next",
		"iframe", "frame", "amp", "amphtml", "alternate", "swf", "flash", "media", "font", "sitemap", "misc")
}

// truthOf knows the words into which spreadsheets translate true and false.
func truthOf(cell string) (truth, readable bool) {
	switch strings.ToLower(strings.TrimSpace(cell)) {
	case "true", "1", "1.0", "t", "yes", "y", "follow", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar",
		"sant", "sann", "sand", "tosi", "prawda", "pravda", "igaz", "doğru", "истина":
		return true, true
	case "false", "0", "0.0", "f", "no", "n", "nofollow", "falsch", "faux", "falso", "onwaar",
		"falskt", "usann", "falsk", "epätosi", "fałsz", "nepravda", "hamis", "yanliş", "yanlış", "ложь":
		return false, true
	}
	return false, false
}

func wordsOf(cell string) []string {
	return strings.FieldsFunc(strings.ToLower(cell), func(c rune) bool { return !unicode.IsLetter(c) })
}

func hasAny(words []string, wanted ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
}
