package page

import "bytes"

// rawText reads the content and the end tag of an element that holds no markup.
func (s *scanner) rawText(name string) []byte {
	end := len(s.rest)
	switch name {
	case "plaintext":
	case "script":
		end = scriptLength(s.rest)
	default:
		end = rawTextLength(s.rest, name)
	}
	text := s.rest[:end]
	s.rest = s.rest[end:]
	if s.next(false) == endTagToken {
		s.finishTag(false)
	}
	return text
}

func rawTextLength(doc []byte, name string) int {
	for i := 0; ; i += len("</") {
		skipped := bytes.Index(doc[i:], []byte("</"))
		if skipped < 0 {
			return len(doc)
		}
		if i += skipped; startsWithName(doc[i+len("</"):], name) {
			return i
		}
	}
}

func scriptLength(doc []byte) int {
	for i := 0; ; i++ {
		skipped := bytes.IndexByte(doc[i:], '<')
		if skipped < 0 {
			return len(doc)
		}
		i += skipped
		if startsWith(doc[i:], "<!--") {
			i += scriptCommentLength(doc[i:])
		}
		if i == len(doc) || startsWithName(doc[i:], "</script") {
			return i
		}
	}
}

// scriptCommentLength returns the place of the ">" that ends a comment in a
// script, or of the script's end tag. Within the comment, a "<script>" takes the
// next "</script>" for itself.
func scriptCommentLength(doc []byte) int {
	nested := false
	for i, c := range doc {
		switch {
		case c == '>' && bytes.HasSuffix(doc[:i], []byte("--")):
			return i
		case c != '<':
		case startsWithName(doc[i:], "<script"):
			nested = true
		case startsWithName(doc[i:], "</script"):
			if !nested {
				return i
			}
			nested = false
		}
	}
	return len(doc)
}

func startsWithName(doc []byte, name string) bool {
	return len(doc) > len(name) && startsWith(doc, name) && endsTagName[doc[len(name)]]
}
