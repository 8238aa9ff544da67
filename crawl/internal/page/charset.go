package page

import (
	"bytes"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
)

// Encodings go by their names in the Encoding standard.
const (
	utf8Name    = "utf-8"
	westernName = "windows-1252"
)

var byteOrderMarks = map[string]string{"\xEF\xBB\xBF": utf8Name, "\xFE\xFF": "utf-16be", "\xFF\xFE": "utf-16le"}

// certainEncoding returns the encoding that no meta tag can change, or "", and
// the document without its byte-order mark.
func certainEncoding(doc []byte, contentType string) (string, []byte) {
	for mark, name := range byteOrderMarks {
		if rest, found := bytes.CutPrefix(doc, []byte(mark)); found {
			return name, rest
		}
	}
	_, name := charset.Lookup(string(parameter([]byte(contentType), "charset")))
	return name, doc
}

// xmlEncoding returns the encoding in an XML declaration, or "".
func xmlEncoding(doc []byte) string {
	if !bytes.HasPrefix(doc, []byte("<?xml")) {
		return ""
	}
	declaration, _, _ := bytes.Cut(doc, []byte(">"))
	return declaredEncoding(parameter(declaration, "encoding"))
}

// declaredEncoding returns the encoding meant by a label inside the document, or "".
func declaredEncoding(label []byte) string {
	switch _, name := charset.Lookup(string(label)); name {
	case "utf-16be", "utf-16le": // the label could not have been read if it were true
		return utf8Name
	case "x-user-defined":
		return westernName
	default:
		return name
	}
}

var endsParameter = setOf(whiteSpace + ";,")

// parameter finds name=value as leniently as a browser does in a meta tag.
func parameter(text []byte, name string) []byte {
	for i := range text {
		if !startsWith(text[i:], name) {
			continue
		}
		sign := spaces.skip(text, i+len(name))
		if sign == len(text) || text[sign] != '=' {
			continue
		}
		value := text[spaces.skip(text, sign+1):]
		if len(value) > 0 && (value[0] == '"' || value[0] == '\'') {
			value, _ = readValue(value, 0)
			return value
		}
		return value[:endsParameter.find(value, 0)]
	}
	return nil
}

func newDecoder(name string) *encoding.Decoder {
	found, _ := charset.Lookup(name)
	return found.NewDecoder()
}

// hidesMarkup reports whether the bytes of "<", ">" and quotes can mean anything
// else. In all other encodings, markup is found without decoding the document.
func hidesMarkup(name string) bool {
	return name == "utf-16be" || name == "utf-16le" || name == "iso-2022-jp" || name == "replacement"
}
