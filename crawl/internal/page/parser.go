package page

import (
	"cmp"
	"unicode/utf8"
)

// A Parser finds what a browser with scripting off would have in its DOM, in one
// pass and without building it. It is for one goroutine; the zero value is ready.
type Parser struct {
	scanner scanner
	tree    tree
	names   vocabulary
	decoder decoder
	links   linkList
	reading
}

// reading is the state of one pass over a document.
type reading struct {
	found findings
	// foundInHead is all that remains if a frameset replaces the body.
	foundInHead            findings
	inBody, framesetBarred bool
	isXHTML                bool

	encoding          string
	encodingIsCertain bool
	// correctEncoding is set by a meta tag that disagrees with the guess.
	correctEncoding string
	done            bool
}

// findings is a Content without its links. Of a title, a base and a canonical,
// the first counts even if it is empty.
type findings struct {
	Content
	hasTitle, hasBase, hasCanonical bool
}

// Parse reads a document that was served with the given Content-Type, or "".
//
// The encoding is that of the byte-order mark, the header, the first meta tag to
// name one, or the XML declaration. Failing those it is UTF-8 if the whole
// document is valid as that, and otherwise windows-1252.
func (p *Parser) Parse(html []byte, contentType string) Content {
	certain, doc := certainEncoding(html, contentType)
	encoding := cmp.Or(certain, xmlEncoding(doc))
	if encoding == "" {
		encoding = westernName
		if utf8.Valid(doc) {
			encoding = utf8Name
		}
	}
	isXHTML := startsWith([]byte(contentType), "application/xhtml+xml")
	content := p.read(doc, reading{encoding: encoding, encodingIsCertain: certain != "", isXHTML: isXHTML})
	if p.correctEncoding != "" {
		content = p.read(doc, reading{encoding: p.correctEncoding, encodingIsCertain: true, isXHTML: isXHTML})
	}
	return content
}

func (p *Parser) read(doc []byte, start reading) Content {
	p.begin(doc, start)
	for !p.done {
		switch p.scanner.next(p.isXHTML || p.tree.inForeignElement()) {
		case textToken:
			p.text(inText)
		case cdataToken:
			p.text(inCDATA)
		case startTagToken:
			if k := p.names.kindOf(p.scanner.tag.name); p.scanner.finishTag(k.is(needsAttributes)) {
				p.startTag(k)
			}
		case endTagToken:
			if p.scanner.finishTag(false) {
				p.endTag(p.names.kindOf(p.scanner.tag.name))
			}
		case endOfDocument:
			p.done = true
		}
	}
	p.scanner = scanner{} // lets go of the document
	content := p.found.Content
	content.Links = p.links.take()
	if p.encoding != utf8Name {
		content.Encoding = p.encoding
	}
	return content
}

func (p *Parser) begin(doc []byte, start reading) {
	p.reading = start
	scanned := p.encoding
	if hidesMarkup(scanned) {
		doc, _ = newDecoder(scanned).Bytes(doc)
		scanned = utf8Name
	}
	p.scanner = scanner{rest: doc}
	p.decoder.charset, p.decoder.isUTF8 = newDecoder(scanned), scanned == utf8Name
	p.tree.reset()
	p.names.reset()
}
