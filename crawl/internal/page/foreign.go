package page

// In SVG and MathML no element holds raw text, any may close itself, and CDATA
// sections are text.

func (t *tree) inForeignElement() bool { return t.top().namespace != inHTML }

// inForeignContent is false within elements such as <foreignObject>, which hold HTML.
func (t *tree) inForeignContent() bool { return t.inForeignElement() && !t.top().hostsHTML }

// staysForeign reports whether a start tag opens an element in the namespace of
// the current one. A tag that only HTML has closes the foreign content instead.
func (t *tree) staysForeign(k kind, tag *tag) bool {
	switch top := t.top(); {
	case top.namespace == inHTML:
		return false
	case top.hostsHTML:
		isMathText := top.namespace == inMath && top.element != elemAnnotation
		return isMathText && (equals(tag.name, "mglyph") || equals(tag.name, "malignmark"))
	case k.is(leavesForeign), k.element == elemFont && tag.fontStyle != nil:
		t.leaveForeignContent()
		return false
	default:
		return top.namespace != inMath || top.element != elemAnnotation || k.element != elemSVG
	}
}

func (t *tree) leaveForeignContent() {
	for t.inForeignContent() {
		t.closeFrom(int32(len(t.open) - 1))
	}
}

func (t *tree) startForeign(k kind, tag *tag, space namespace, link linkNumber) {
	if tag.selfClosing {
		return
	}
	isAnnotation := space == inMath && k.element == elemAnnotation
	e := openElement{element: k.element, namespace: space, link: link}
	e.hostsHTML = space == inSVG && k.is(hostsHTMLInSVG) || space == inMath && k.is(hostsHTMLInMath) ||
		isAnnotation && (equals(tag.encoding, "text/html") || equals(tag.encoding, "application/xhtml+xml"))
	if e.hostsHTML || isAnnotation {
		t.push(e, special|boundsScope)
	} else {
		t.push(e, 0)
	}
}

// endForeign reports whether an end tag closed an SVG or MathML element.
func (t *tree) endForeign(k kind) bool {
	if k.element == elemP || k.element == elemBr {
		t.leaveForeignContent()
		return false
	}
	place := t.innermostForeign[k.element]
	if place <= t.top().nearest.html {
		return false
	}
	t.closeFrom(place)
	return true
}
