package page

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/text/encoding"
)

// A context says what becomes of references and NULs in a piece of a document.
type context uint8

const (
	inText        context = iota // a NUL is dropped; elsewhere it is U+FFFD
	inLiteralText                // a title, SVG or MathML
	inCDATA                      // no references
	inAttribute
)

// maxPieceBytes is as much as is read of one run of text or attribute value,
// which bounds what decoding can make of it. An href that is cut here is still
// far too long to resolve, unless the cut falls in its fragment.
const maxPieceBytes = 256 << 10

// A decoder turns pieces of a document into UTF-8. A result lasts until the next call.
type decoder struct {
	charset *encoding.Decoder
	isUTF8  bool
	buffer  []byte
}

// line decodes a piece that is the whole of a title or an alt.
func (d *decoder) line(piece []byte, where context) string {
	var l line
	l.add(d.decode(piece, where))
	return trimLine(string(l))
}

func (d *decoder) href(value []byte) string {
	return string(d.decode(value, inAttribute))
}

var needsDecoding = setOf("&\x00")

func (d *decoder) decode(piece []byte, where context) []byte {
	if len(piece) > maxPieceBytes {
		piece = piece[max(spaces.skip(piece, 0)-1, 0):]
		piece = piece[:min(len(piece), maxPieceBytes)]
	}
	if ready := d.isUTF8 && utf8.Valid(piece) || isASCII(piece); !ready {
		// Decoders do not fail: they put U+FFFD for what is not valid.
		piece, _ = d.charset.Bytes(piece)
	}
	plain := needsDecoding.find(piece, 0)
	if plain == len(piece) {
		return piece
	}
	out := d.buffer[:0]
	for ; plain < len(piece); plain = needsDecoding.find(piece, 0) {
		out, piece = append(out, piece[:plain]...), piece[plain:]
		text, length := "&", 1
		switch {
		case piece[0] == 0 && where == inText:
			text = ""
		case piece[0] == 0:
			text = "\uFFFD"
		case where != inCDATA:
			text, length = readReference(piece, where)
		}
		out, piece = append(out, text...), piece[length:]
	}
	out = append(out, piece...)
	d.buffer = out
	return out
}

func isASCII(b []byte) bool {
	for _, c := range b {
		if c >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// readReference returns the meaning and the length of what starts with an "&".
func readReference(piece []byte, where context) (text string, length int) {
	if bytes.HasPrefix(piece, []byte("&amp;")) {
		return "&", len("&amp;")
	}
	isNumber := bytes.HasPrefix(piece, []byte("&#"))
	end := len("&")
	if isNumber {
		end++
	}
	for end < len(piece) && isAlphanumeric(piece[end]) {
		end++
	}
	// In an attribute, the names that need no semicolon give way to queries such
	// as "?a&copy=1" and "?a&copyright".
	mayBeQuery := where == inAttribute && !isNumber
	if end == 1 || mayBeQuery && end < len(piece) && piece[end] == '=' {
		return "&", 1
	}
	if end < len(piece) && piece[end] == ';' {
		end++
	}
	written := string(piece[:end])
	text = html.UnescapeString(written)
	_, size := utf8.DecodeRuneInString(text)
	if leftOver := text[size:]; mayBeQuery && leftOver != "" && strings.HasSuffix(written, leftOver) {
		return written, end
	}
	return text, end
}
