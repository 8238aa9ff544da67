package page

// maxDepth bounds the stack. Browsers flatten a tree long before.
const maxDepth = 1 << 15

type namespace uint8

const (
	inHTML namespace = iota
	inSVG
	inMath
)

// An openElement has had its start tag but not its end. Places in the stack are
// counted from the root, whose place 0 also stands for none.
type openElement struct {
	element   element
	namespace namespace
	// hostsHTML says that the content of an SVG or MathML element is HTML.
	hostsHTML bool
	// removed says that it was closed while elements within it stayed open.
	removed bool
	// sameName is the place of the next such element outwards.
	sameName int32
	// link is an <a>'s own, or the one that is still unclosed within a marker.
	link    linkNumber
	nearest landmarks
}

// landmarks are the places of the innermost element of each class, an element itself included.
type landmarks struct {
	html, special, scope, marker, itemBound int32
}

// A stack is the standard's stack of open elements. It answers every question in
// constant time, where the standard searches, so that depth costs nothing.
type stack struct {
	open                            []openElement
	innermostHTML, innermostForeign [maxElements]int32
}

func (s *stack) reset() {
	s.closeFrom(1)
	s.open = append(s.open[:0], openElement{})
}

func (s *stack) top() *openElement { return &s.open[len(s.open)-1] }

func (s *stack) isFull() bool { return len(s.open) == maxDepth }

func (s *stack) innermost(e *openElement) *int32 {
	if e.namespace == inHTML {
		return &s.innermostHTML[e.element]
	}
	return &s.innermostForeign[e.element]
}

// push opens an element, unless the stack is full.
func (s *stack) push(e openElement, t traits) {
	if s.isFull() {
		return
	}
	place := int32(len(s.open))
	e.nearest = s.top().nearest
	if e.namespace == inHTML {
		e.nearest.html = place
	}
	if t&special != 0 {
		e.nearest.special = place
	}
	if t&(special|passesItems) == special {
		e.nearest.itemBound = place
	}
	if t&boundsScope != 0 {
		e.nearest.scope = place
	}
	if t&marker != 0 {
		e.nearest.marker = place
	}
	innermost := s.innermost(&e)
	e.sameName, *innermost = *innermost, place
	s.open = append(s.open, e)
}

// closeFrom closes the element at a place and all within it.
func (s *stack) closeFrom(place int32) {
	for len(s.open) > int(place) || len(s.open) > 0 && s.top().removed {
		if e := s.top(); !e.removed {
			*s.innermost(e) = e.sameName
		}
		s.open = s.open[:len(s.open)-1]
	}
}

// closeWithin closes the innermost such HTML element, if it is not outside the
// place bound, and reports whether it did.
func (s *stack) closeWithin(e element, bound int32) bool {
	place := s.innermostHTML[e]
	if place == 0 || place < bound {
		return false
	}
	s.closeFrom(place)
	return true
}

// remove closes only the innermost such HTML element, which must be open.
func (s *stack) remove(e element) {
	removed := &s.open[s.innermostHTML[e]]
	removed.removed, s.innermostHTML[e] = true, removed.sameName
	s.closeFrom(int32(len(s.open)))
}
