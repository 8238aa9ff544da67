package page

import "bytes"

// A scanner is the HTML standard's tokenizer, less all that links do not need.
// It copies nothing: its results are slices of the document, still in the
// document's encoding and with their character references.
//
// x/net/html's Tokenizer allocates for each attribute, which makes it too slow
// and lets one tag take many times the memory of its page.
type scanner struct {
	rest []byte
	// After a text token, text is set; after a tag token, tag.
	text []byte
	tag  tag
}

type token uint8

const (
	endOfDocument token = iota
	textToken
	cdataToken
	startTagToken
	endTagToken
	commentToken // or a doctype
)

// next reads a token. Of a tag it reads only the name: call finishTag for the rest.
func (s *scanner) next(allowCDATA bool) token {
	if end := textLength(s.rest); end > 0 {
		s.text, s.rest = s.rest[:end], s.rest[end:]
		return textToken
	}
	switch rest := s.rest; {
	case len(rest) == 0:
		return endOfDocument
	case isLetter(rest[1]):
		s.readTagName(rest[1:])
		return startTagToken
	case rest[1] == '/' && isLetter(rest[2]):
		s.readTagName(rest[2:])
		return endTagToken
	case bytes.HasPrefix(rest, []byte("<!--")):
		s.rest = afterComment(rest)
	case allowCDATA && bytes.HasPrefix(rest, []byte("<![CDATA[")):
		s.text, s.rest, _ = bytes.Cut(rest[len("<![CDATA["):], []byte("]]>"))
		return cdataToken
	default:
		_, s.rest, _ = bytes.Cut(rest, []byte(">"))
	}
	return commentToken
}

// textLength returns the place of the first "<" that starts markup, or len(doc).
func textLength(doc []byte) int {
	for i := 0; i < len(doc); i++ {
		if doc[i] != '<' {
			skipped := bytes.IndexByte(doc[i:], '<')
			if skipped < 0 {
				break
			}
			i += skipped
		}
		if i+1 == len(doc) {
			break
		}
		if c := doc[i+1]; isLetter(c) || c == '/' && i+2 < len(doc) || c == '!' || c == '?' {
			return i
		}
	}
	return len(doc)
}

// afterComment skips the comment that doc starts with. In "<!-->" the dashes
// that open it also close it, but in "<!--!>" they do not.
func afterComment(doc []byte) []byte {
	const opening = len("<!--")
	for end := opening; ; end++ {
		skipped := bytes.IndexByte(doc[end:], '>')
		if skipped < 0 {
			return nil
		}
		end += skipped
		if bytes.HasSuffix(doc[:end], []byte("--")) || bytes.HasSuffix(doc[opening:end], []byte("--!")) {
			return doc[end+1:]
		}
	}
}
