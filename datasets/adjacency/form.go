package adjacency

import (
	"bytes"
	"fmt"

	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/internal/input"
)

// A form is the way that a file writes its lines.
type form struct {
	mark string // follows the node; empty if a gap does
	gap  byte   // parts the names; rows.Blanks is any run of spaces and tabs
}

func (f form) describe() string {
	text := "adjacency lists separated by " + rows.DelimiterName(f.gap)
	if f.mark != "" {
		text += fmt.Sprintf(", with %q after the node", f.mark)
	}
	return text
}

// cutNode returns the node of a line, and the list of its targets. Marked says
// whether the form's mark was between them.
func (f form) cutNode(line []byte) (node, targets []byte, marked bool, err error) {
	if f.mark != "" {
		quoted := 0
		if line[0] == '"' {
			quoted = rows.QuotedSize(line)
		}
		if at := f.findMark(line[quoted:]); at >= 0 {
			return rows.Unquote(trim(line[:quoted+at])), line[quoted+at+len(f.mark):], true, nil
		}
	}
	node, targets, err = f.cutName(line)
	return node, targets, false, err
}

// findMark prefers a colon that ends a word, since names such as URLs hold others.
func (f form) findMark(line []byte) int {
	first := bytes.Index(line, []byte(f.mark))
	if f.mark != ":" || first < 0 {
		return first
	}
	for at := first; ; {
		if at+1 == len(line) || isBlank(line[at+1]) {
			return at
		}
		next := bytes.IndexByte(line[at+1:], ':')
		if next < 0 {
			break
		}
		at += 1 + next
	}
	if bytes.Count(line, []byte(":")) > 1 || bytes.HasPrefix(line[first:], []byte("://")) {
		return -1
	}
	return first
}

// cutName returns the first name of text, which is empty between two gaps.
func (f form) cutName(text []byte) (name, rest []byte, err error) {
	text = f.skipPadding(text)
	if len(text) > 0 && text[0] == '"' {
		size := rows.QuotedSize(text)
		if size == 0 {
			return nil, nil, rows.Fault(`close the quote on its line, and write a quote inside quotes twice ("")`,
				"the quote in %s is not closed", input.Quote(text))
		}
		// Otherwise the quotes are part of a name, as in "Weird_Al"_Yankovic.
		after := text[size:]
		if f.gap != rows.Blanks {
			after = f.skipPadding(after)
		}
		if len(after) == 0 || f.isGap(after[0]) {
			return rows.Unquote(text[:size]), after[min(1, len(after)):], nil
		}
	}
	end := 0
	for end < len(text) && !f.isGap(text[end]) {
		end++
	}
	if f.gap == rows.Blanks && end == 1 && text[0] == '#' {
		return nil, nil, nil // NetworkX's comment runs to the end of the line
	}
	return trim(text[:end]), text[min(end+1, len(text)):], nil
}

func (f form) isGap(c byte) bool { return c == f.gap || c == '\t' && f.gap == rows.Blanks }

func (f form) skipPadding(text []byte) []byte {
	for len(text) > 0 && (text[0] == ' ' || text[0] == '\t' && f.gap != '\t') {
		text = text[1:]
	}
	return text
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

func trim(text []byte) []byte {
	for len(text) > 0 && isBlank(text[0]) {
		text = text[1:]
	}
	for len(text) > 0 && isBlank(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return text
}
