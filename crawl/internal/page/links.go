package page

import (
	"cmp"
	"strings"
	"unicode/utf8"
)

// A linkNumber counts the links of a page from 1.
type linkNumber int32

const (
	outsideLinks linkNumber = 0
	withoutHref  linkNumber = -1
)

// A linkList collects links and their text.
type linkList struct {
	drafts []draft
	// text is the anchor so far of the link that is being written.
	writing linkNumber
	text    line
}

type draft struct {
	Link
	alt string
}

func (l *linkList) add(link Link) linkNumber {
	l.drafts = append(l.drafts, draft{Link: link})
	return linkNumber(len(l.drafts))
}

func (l *linkList) draft(n linkNumber) *draft { return &l.drafts[n-1] }

// anchor returns a link's text, to add to. Links nest, so one may be taken up again.
func (l *linkList) anchor(n linkNumber) *line {
	if n != l.writing {
		l.putDown()
		l.writing, l.text = n, append(l.text[:0], l.draft(n).Anchor...)
	}
	return &l.text
}

func (l *linkList) putDown() {
	if l.writing != outsideLinks {
		l.draft(l.writing).Anchor = string(l.text)
	}
	l.writing = outsideLinks
}

// take returns the links, and empties the list.
func (l *linkList) take() []Link {
	if len(l.drafts) == 0 {
		return nil
	}
	l.putDown()
	links := make([]Link, len(l.drafts))
	for i, d := range l.drafts {
		links[i] = d.Link
		links[i].Anchor = cmp.Or(trimLine(d.Anchor), d.alt)
	}
	clear(l.drafts)
	l.drafts = l.drafts[:0]
	if cap(l.drafts) > maxKeptLinks {
		l.drafts = nil
	}
	return links
}

// maxKeptLinks keeps one huge page from holding memory for the rest of a crawl.
const maxKeptLinks = 1 << 14

// A line is text with single spaces for white space. It stops growing just past
// MaxTextBytes, perhaps within a character.
type line []byte

func (l *line) isFull() bool { return len(*l) > MaxTextBytes }

func (l *line) add(text []byte) {
	out := *l
	for _, c := range text {
		switch {
		case len(out) > MaxTextBytes:
		case !spaces[c]:
			out = append(out, c)
		case len(out) > 0 && out[len(out)-1] != ' ':
			out = append(out, ' ')
		}
	}
	*l = out
}

// Tidy spells any text as a title or an anchor is.
func Tidy(text string) string {
	var l line
	l.add([]byte(strings.ToValidUTF8(text, "\uFFFD")))
	return trimLine(string(l))
}

// trimLine cuts a line between characters, and removes the space at its end.
func trimLine(s string) string {
	if end := MaxTextBytes; len(s) > end {
		for !utf8.RuneStart(s[end]) {
			end--
		}
		s = s[:end]
	}
	return strings.TrimSuffix(s, " ")
}
