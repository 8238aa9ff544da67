package page

import (
	"flag"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

// TestMain fixes the seed of the property tests; -rapid.seed overrides it.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

// A document that matches both patterns of a pair is left out of the comparison.
var incomparable = [][2]*regexp.Regexp{
	// x/net/html gives up at a template in foreign content, and does not leave it at </p> or </br>.
	pair(`<(svg|math)`, `<template|</(p|br)\b`),
	// Parse does not reopen or move these elements, whose end tags may then close foreign content.
	pair(`<(svg|math)`, `<(form|option|optgroup|r[bpt]|rtc|nobr)\b|</(b|big|code|em|font|i|s|small|strike|strong|tt|u)\b`),
	// Parse does not start the body at these.
	pair(`<frameset`, `</body|</html|<noscript`),
	// Parse has no table modes for the children of a template.
	pair(`<template`, `<col\b`),
	// x/net/html leaves a script's comment at a "<" that starts no tag.
	pair(`<script`, `<!--(?s:.*)<([^a-z/]|$)`),
}

func pair(a, b string) [2]*regexp.Regexp {
	return [2]*regexp.Regexp{regexp.MustCompile("(?i)" + a), regexp.MustCompile("(?i)" + b)}
}

var (
	newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	hasTable = regexp.MustCompile(`(?i)<table`).MatchString
)

// checkAgainstDOM returns what both found, if they can be compared.
func checkAgainstDOM(t rapid.TB, p *Parser, doc string) (got, want Content) {
	doc = newlines.Replace(doc)
	want, err := readDOM(doc)
	if err != nil || slices.ContainsFunc(incomparable, func(r [2]*regexp.Regexp) bool { return r[0].MatchString(doc) && r[1].MatchString(doc) }) {
		return Content{}, Content{}
	}
	got = p.Parse([]byte(doc), "text/html; charset=utf-8")
	if !maps.Equal(linkSet(got), linkSet(want)) {
		t.Fatalf("%q: got the links %q, the DOM has %q", doc, summary(got.Links), summary(want.Links))
	}
	// A table moves what is misplaced in it to the front, which may change what is first.
	if !hasTable(doc) && (got.Title != trimLine(want.Title) || got.Base != want.Base || got.Canonical != want.Canonical) {
		t.Fatalf("%q: got %+v, the DOM has %+v", doc, got, want)
	}
	return got, want
}

func linkSet(c Content) map[Link]bool {
	set := map[Link]bool{}
	for _, link := range c.Links {
		set[Link{Href: link.Href, NoFollow: link.NoFollow}] = true
	}
	return set
}

// letters has the text of each link and its clones, in no order and without spaces.
func letters(c Content) map[string]string {
	text := map[string]string{}
	for _, link := range c.Links {
		all := []rune(text[link.Href] + strings.Join(words(link.Anchor), ""))
		slices.Sort(all)
		text[link.Href] = string(all)
	}
	return text
}

// soup draws documents from pieces, in which each "№" becomes a number of its own.
func soup(pieces ...string) *rapid.Generator[string] {
	return rapid.Custom(func(t *rapid.T) string {
		var doc strings.Builder
		// rapid favours the start of a list.
		pieces := rapid.Permutation(pieces).Draw(t, "order")
		for i, piece := range rapid.SliceOfN(rapid.SampledFrom(pieces), 10, 40).Draw(t, "pieces") {
			doc.WriteString(strings.ReplaceAll(piece, "№", fmt.Sprint(i)))
		}
		return doc.String()
	})
}

func tags(names string) (pieces []string) {
	for name := range strings.FieldsSeq(names) {
		pieces = append(pieces, "<"+name+">", "</"+name+">")
	}
	return pieces
}

var linkPieces = []string{"<a href=№>", "<a href=№>", "<a href=№ rel=ugc>", "<a>", "</a>", "<area href=№>", "t№", " "}

func TestParseAgreesWithTheDOM(t *testing.T) {
	for name, pieces := range map[string][]string{
		"syntax": append(strings.Fields(`< </ > /> <! <? <!-- --> --!> - = " ' / <a href HREF= href=" <p <!DOCTYPE
			& &amp &amp; &not &notin; &#x41 &# ; é <![CDATA[ ]]> <script> </script <title> </TITLE`), "\x00", "\n"),
		"elements": append(tags(`script style textarea title xmp iframe noembed noframes noscript template select
			frameset head body html table td p div`), "<base href=№>", "<link rel=canonical href=№>", "<input type=hidden>"),
		"foreign": append(tags(`svg math foreignObject desc title mi annotation-xml g style div span li table tr td h1 h2`),
			"<svg/>", "<title/>", "<annotation-xml encoding=text/html>", "<font size=1>", "<mglyph>", "<![CDATA[>", "]]>", "<p>"),
	} {
		t.Run(name, func(t *testing.T) {
			var p Parser
			docs := soup(slices.Concat(linkPieces, pieces)...)
			rapid.Check(t, func(t *rapid.T) {
				for range 20 {
					checkAgainstDOM(t, &p, docs.Draw(t, "doc"))
				}
			})
		})
	}
}

func TestAnchorsAgreeWithTheDOM(t *testing.T) {
	var p Parser
	wellFormed := []string{"<table><td>", "<td>", "<tr><th>", "</table>", "<b>t№</b>"}
	docs := soup(slices.Concat(linkPieces, wellFormed, tags("p div span ul li dd h1 button br"))...)
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			doc := "<!DOCTYPE html>" + docs.Draw(t, "doc")
			if got, want := checkAgainstDOM(t, &p, doc); !maps.Equal(letters(got), letters(want)) {
				t.Fatalf("%q: got %q, the DOM has %q", doc, summary(got.Links), summary(want.Links))
			}
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add(`<title>&lt;</title><base href=b><table><td><a href="x?a&copy=1" rel=ugc>1<img alt=2></table>`, "")
	f.Add(`<svg><desc><style></style></desc><![CDATA[x]]><a href=x /></svg><frameset>`, "application/xhtml+xml")
	f.Add("<meta charset=sjis><template><a href=\x95\x5c></template><script><!--<script>--></script>", "; charset=utf-16")
	f.Fuzz(func(t *testing.T, doc, contentType string) {
		var p Parser
		got := p.Parse([]byte(doc), contentType)
		for _, link := range append(got.Links, Link{Href: got.Base, Anchor: got.Title}, Link{Href: got.Canonical}) {
			if !utf8.ValidString(link.Href) || !utf8.ValidString(link.Anchor) || len(link.Anchor) > MaxTextBytes {
				t.Fatalf("got %+v", link)
			}
		}
		if utf8.ValidString(doc) && !strings.HasPrefix(doc, "\uFEFF") {
			checkAgainstDOM(t, &p, doc)
		}
	})
}
