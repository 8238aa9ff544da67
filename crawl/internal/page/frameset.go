package page

// A <frameset> that comes before anything visible takes the place of the body,
// and a browser ignores all the elements after it.

var blanks = setOf(whiteSpace + "\x00")

func (p *Parser) noteText(where context) {
	text := p.scanner.text
	if blanks.skip(text, 0) == len(text) || p.tree.inTemplate() {
		return
	}
	// A reference may stand for a space.
	if text = p.decoder.decode(text, where); blanks.skip(text, 0) < len(text) {
		p.startBody()
		p.framesetBarred = true
	}
}

func (p *Parser) noteStartTag(k kind) {
	if p.tree.inTemplate() || k.is(fitsHead) && !p.inBody {
		return
	}
	p.startBody()
	switch {
	case k.is(barsFrameset), k.element == elemInput && !equals(p.value(p.scanner.tag.inputType), "hidden"):
		p.framesetBarred = true
	case k.element == elemFrameset:
		p.found, p.done = p.foundInHead, true
		p.links.take()
		p.tree.reset()
	}
}

func (p *Parser) startBody() {
	if !p.inBody {
		p.inBody, p.foundInHead = true, p.found
	}
}
