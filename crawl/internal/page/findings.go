package page

// addLink records the current tag if it is a link.
func (p *Parser) addLink() linkNumber {
	tag := &p.scanner.tag
	if tag.href == nil || p.tree.inTemplate() {
		return withoutHref
	}
	link := p.links.add(Link{
		Href:     p.decoder.href(tag.href),
		NoFollow: WithholdsRank(p.value(tag.rel)),
	})
	p.done = link == MaxLinks
	return link
}

func (p *Parser) value(attribute []byte) []byte { return p.decoder.decode(attribute, inAttribute) }

func (p *Parser) readAttributes(e element) {
	switch tag, found := &p.scanner.tag, &p.found; e {
	case elemArea:
		p.offerAlt(p.addLink())
	case elemImg:
		p.offerAlt(p.tree.currentLink())
	case elemBase:
		if !found.hasBase && tag.href != nil {
			found.hasBase, found.Base = true, p.decoder.href(tag.href)
		}
	case elemLink:
		if !found.hasCanonical && tag.href != nil && HasKeyword(p.value(tag.rel), "canonical") {
			found.hasCanonical, found.Canonical = true, p.decoder.href(tag.href)
		}
	case elemMeta:
		if HasKeyword(p.value(tag.metaName), "robots") && ForbidsFollowing(p.value(tag.content)) {
			found.NoFollow = true
		}
		if !p.encodingIsCertain {
			p.readMetaEncoding()
		}
	}
}

// offerAlt keeps a link's first alt that says anything.
func (p *Parser) offerAlt(link linkNumber) {
	if link > outsideLinks && p.links.draft(link).alt == "" {
		p.links.draft(link).alt = p.decoder.line(p.scanner.tag.alt, inAttribute)
	}
}

func (p *Parser) readMetaEncoding() {
	tag := &p.scanner.tag
	declared := declaredEncoding(p.value(tag.charset))
	if declared == "" && equals(p.value(tag.httpEquiv), "content-type") {
		declared = declaredEncoding(parameter(p.value(tag.content), "charset"))
	}
	p.encodingIsCertain = declared != ""
	if p.encodingIsCertain && declared != p.encoding {
		p.correctEncoding, p.done = declared, true
	}
}

func (p *Parser) readRawText(k kind) {
	text := p.scanner.rawText(k.name)
	if k.element == elemTitle && !p.found.hasTitle && !p.tree.inTemplate() {
		p.found.hasTitle, p.found.Title = true, p.decoder.line(text, inLiteralText)
	}
}
