package page

func (p *Parser) text(where context) {
	text := p.scanner.text
	if !p.inBody || !p.framesetBarred {
		p.noteText(where)
	}
	if !p.tree.inForeignContent() {
		p.tree.reopenLink()
	} else if top := p.tree.top(); top.element == elemScript || top.element == elemStyle {
		return
	} else if where == inText {
		where = inLiteralText
	}
	if link := p.tree.currentLink(); link > outsideLinks {
		if anchor := p.links.anchor(link); !anchor.isFull() {
			anchor.add(p.decoder.decode(text, where))
		}
	}
}

func (p *Parser) startTag(k kind) {
	tag := &p.scanner.tag
	if p.tree.staysForeign(k, tag) {
		link := outsideLinks
		if k.element == elemA {
			link = p.addLink()
		}
		p.tree.startForeign(k, tag, p.tree.top().namespace, link)
		return
	}
	if !p.inBody || !p.framesetBarred {
		p.noteStartTag(k)
	}
	p.separateWords(k)
	switch {
	case k.element == elemA:
		p.tree.startLink(p.addLink())
	case k.element == elemSVG:
		p.tree.reopenLink()
		p.tree.startForeign(k, tag, inSVG, outsideLinks)
		return
	case k.element == elemMath:
		p.tree.reopenLink()
		p.tree.startForeign(k, tag, inMath, outsideLinks)
		return
	case k.element == elemNoscript && !p.inBody: // it ends with the head at the latest
	default:
		p.tree.start(k)
	}
	if k.is(needsAttributes) && !p.tree.inTemplate() {
		p.readAttributes(k.element)
	}
	if p.isXHTML && tag.selfClosing {
		p.tree.end(k)
	} else if k.is(holdsRawText) {
		p.readRawText(k)
	}
}

func (p *Parser) endTag(k kind) {
	if p.tree.inForeignElement() && p.tree.endForeign(k) {
		return
	}
	if k.element == elemBr {
		p.startTag(k)
		return
	}
	p.separateWords(k)
	p.tree.end(k)
}

// separateWords puts a space in an anchor where a browser would break the line.
func (p *Parser) separateWords(k kind) {
	if !k.is(closesP|tablePart) && k.element != elemBr {
		return
	}
	link := p.tree.currentLink()
	if link == outsideLinks {
		link = *p.tree.unclosedLink()
	}
	if link > outsideLinks {
		p.links.anchor(link).add([]byte(" "))
	}
}
