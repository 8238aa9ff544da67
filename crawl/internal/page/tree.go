package page

// A tree follows the standard's tree construction as far as it decides which
// tags count and where a link's text ends. It builds no nodes.
type tree struct {
	stack
	// unstackedTemplates are those that were opened while the stack was full.
	unstackedTemplates int
}

func (t *tree) reset() {
	t.stack.reset()
	t.unstackedTemplates = 0
}

func (t *tree) inTemplate() bool {
	return t.innermostHTML[elemTemplate] > 0 || t.unstackedTemplates > 0
}

// start handles an HTML start tag other than <a>, <svg> and <math>.
func (t *tree) start(k kind) {
	if k.is(tablePart) {
		t.startTablePart(k)
		return
	}
	switch nearest := t.top().nearest; k.element {
	case elemLi:
		t.closeWithin(elemLi, nearest.itemBound)
	case elemDd, elemDt:
		_ = t.closeWithin(elemDd, nearest.itemBound) || t.closeWithin(elemDt, nearest.itemBound)
	case elemButton:
		t.closeWithin(elemButton, nearest.scope)
	case elemInput, elemSelect:
		if t.closeWithin(elemSelect, nearest.scope) && k.element == elemSelect {
			return
		}
	case elemTable:
		t.closeWithin(elemTable, t.cellOrTemplate())
	case elemTemplate:
		if t.isFull() {
			t.unstackedTemplates++
		}
	}
	if k.is(closesP) {
		t.closeP()
	} else if !k.is(fitsHead|holdsRawText) || k.element == elemNoscript {
		t.reopenLink()
	}
	if k.element == elemHeading && t.top().element == elemHeading {
		t.closeWithin(elemHeading, 0)
	}
	if !k.is(neverOpen | holdsRawText) {
		t.push(openElement{element: k.element}, k.traits)
	}
}

// end handles an HTML end tag.
func (t *tree) end(k kind) {
	switch nearest := t.top().nearest; {
	case k.element == elemA:
		t.endLink()
	case k.is(formatting):
		t.endFormatting(k.element)
	case k.element == elemP:
		t.closeP()
	case k.element == elemLi:
		t.closeWithin(elemLi, max(nearest.scope, t.innermostHTML[elemUl], t.innermostHTML[elemOl]))
	case k.element == elemTemplate && t.unstackedTemplates > 0:
		t.unstackedTemplates--
	case k.element == elemTemplate:
		t.closeWithin(elemTemplate, 0)
	case k.element == elemTable || k.is(tablePart):
		t.closeWithin(k.element, t.tableOrTemplate())
	case k.is(special|closesP) && k.element != elemNoscript:
		t.closeWithin(k.element, nearest.scope)
	default:
		t.closeWithin(k.element, nearest.special)
	}
}

func (t *tree) closeP() {
	t.closeWithin(elemP, max(t.top().nearest.scope, t.innermostHTML[elemButton]))
}

// endFormatting leaves open what the adoption agency algorithm does: the blocks
// within the element. It reports whether the element was in reach.
func (t *tree) endFormatting(e element) bool {
	place, nearest := t.innermostHTML[e], t.top().nearest
	if place <= nearest.scope {
		return false
	}
	t.closeFrom(max(place, nearest.special) + 1)
	t.remove(e)
	return true
}

// startLink handles an HTML <a>, which closes the one before it.
func (t *tree) startLink(link linkNumber) {
	if t.isLinkOpen() && !t.endFormatting(elemA) {
		t.remove(elemA)
	}
	*t.unclosedLink() = link
	t.reopenLink()
}

func (t *tree) endLink() {
	if !t.isLinkOpen() || t.endFormatting(elemA) {
		*t.unclosedLink() = outsideLinks
	}
}

// reopenLink carries on an <a> that another element's end has cut short.
func (t *tree) reopenLink() {
	if link := *t.unclosedLink(); link != outsideLinks && !t.isLinkOpen() {
		t.push(openElement{element: elemA, link: link}, formatting)
	}
}

func (t *tree) unclosedLink() *linkNumber { return &t.open[t.top().nearest.marker].link }

func (t *tree) isLinkOpen() bool { return t.innermostHTML[elemA] > t.top().nearest.marker }

// currentLink is the innermost one.
func (t *tree) currentLink() linkNumber {
	place := max(t.innermostHTML[elemA], t.innermostForeign[elemA])
	if place == 0 || t.inTemplate() {
		return outsideLinks
	}
	return t.open[place].link
}
