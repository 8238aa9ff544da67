package page

import "bytes"

// A tag is a start or an end tag.
type tag struct {
	name        []byte
	selfClosing bool
	attributes
}

// attributes has the values that matter here, as written. An absent one is nil.
type attributes struct {
	href, rel, alt                        []byte
	metaName, content, charset, httpEquiv []byte
	inputType, encoding, fontStyle        []byte
}

// set keeps the first of repeated attributes.
func (a *attributes) set(name, value []byte) {
	var lowerCase [len("http-equiv")]byte
	if len(name) > len(lowerCase) {
		return
	}
	var field *[]byte
	switch string(appendLower(lowerCase[:0], name)) {
	case "href":
		field = &a.href
	case "rel":
		field = &a.rel
	case "alt":
		field = &a.alt
	case "name":
		field = &a.metaName
	case "content":
		field = &a.content
	case "charset":
		field = &a.charset
	case "http-equiv":
		field = &a.httpEquiv
	case "type":
		field = &a.inputType
	case "encoding":
		field = &a.encoding
	case "color", "face", "size":
		field = &a.fontStyle
	}
	if field != nil && *field == nil {
		*field = value
	}
}

func (s *scanner) readTagName(doc []byte) {
	end := endsTagName.find(doc, 1)
	s.tag.name, s.rest = doc[:end], doc[end:]
}

// finishTag reads to the end of a tag, and reports whether it has one. Unless
// asked to keep the attributes, it leaves those of an earlier tag in place.
func (s *scanner) finishTag(keepAttributes bool) bool {
	if keepAttributes {
		s.tag.attributes = attributes{}
	}
	for doc, i := s.rest, 0; ; {
		start := spacesAndSlash.skip(doc, i)
		if start == len(doc) {
			s.rest = nil
			return false
		}
		if doc[start] == '>' {
			s.tag.selfClosing = start > i && doc[start-1] == '/'
			s.rest = doc[start+1:]
			return true
		}
		end := endsAttributeName.find(doc, start+1)
		value := doc[:0]
		if i = spaces.skip(doc, end); i < len(doc) && doc[i] == '=' {
			value, i = readValue(doc, spaces.skip(doc, i+1))
		}
		if keepAttributes {
			s.tag.set(doc[start:end], value)
		}
	}
}

func readValue(doc []byte, start int) (value []byte, next int) {
	if start == len(doc) || doc[start] != '"' && doc[start] != '\'' {
		end := endsBareValue.find(doc, start)
		return doc[start:end], end
	}
	length := bytes.IndexByte(doc[start+1:], doc[start])
	if length < 0 {
		return nil, len(doc)
	}
	return doc[start+1:][:length], start + length + 2
}
