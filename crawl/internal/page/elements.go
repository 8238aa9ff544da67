package page

import (
	"strings"
	"sync"
)

// An element stands for a tag name. Those that have no constant follow the last.
type element uint16

const (
	elemOther element = iota
	elemA
	elemAnnotation
	elemArea
	elemBase
	elemBr
	elemButton
	elemCaption
	elemDd
	elemDt
	elemFont
	elemFrameset
	elemHeading
	elemImg
	elemInput
	elemLi
	elemLink
	elemMath
	elemMeta
	elemNoscript
	elemOl
	elemP
	elemScript
	elemSelect
	elemStyle
	elemSVG
	elemTable
	elemTbody
	elemTd
	elemTemplate
	elemTfoot
	elemTh
	elemThead
	elemTitle
	elemTr
	elemUl
	namedElements
)

// traits are the classes into which the standard's tree construction puts elements.
type traits uint32

const (
	special        traits = 1 << iota // an inline end tag does not reach past it
	boundsScope                       // nor does a block's
	marker                            // a link outside it is not closed or reopened inside
	passesItems                       // special, but an <li> inside closes one outside
	closesP                           // a block
	formatting                        // its end tag may be misnested
	neverOpen                         // void, or implied, or of no account here
	holdsRawText                      // its content is not markup
	fitsHead                          // it does not start the body
	tablePart                         // ignored outside a table
	barsFrameset                      // after it, <frameset> is ignored
	leavesForeign                     // it closes open SVG and MathML
	hostsHTMLInSVG                    // an integration point
	hostsHTMLInMath
	needsAttributes
)

const (
	blockNames = `address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption
		figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr li listing main menu nav ol p plaintext pre search
		section summary table ul xmp `
	markerNames    = "applet caption marquee object td template th "
	tablePartNames = "caption col colgroup tbody td tfoot th thead tr "
)

var namesByTrait = []struct {
	trait traits
	names string
}{
	{special, strings.Replace(blockNames, "dialog", "", 1) + markerNames + tablePartNames + "button noscript select"},
	{boundsScope, markerNames + "select table"},
	{marker, markerNames},
	{passesItems, "address div p"},
	{closesP, blockNames},
	{formatting, "a b big code em font i nobr s small strike strong tt u"},
	{neverOpen, `area base basefont bgsound body br col colgroup embed form frame frameset head hr html image img
		input keygen link meta param source track wbr`},
	{holdsRawText, "iframe noembed noframes plaintext script style textarea title xmp"},
	{fitsHead, "base basefont bgsound head html link meta noframes noscript script style template title"},
	{tablePart, tablePartNames},
	{barsFrameset, `applet area body br button dd dt embed hr iframe image img keygen li listing marquee object
		pre select table template textarea wbr xmp`},
	{leavesForeign, `b big blockquote body br center code dd div dl dt em embed h1 h2 h3 h4 h5 h6 head hr i img li
		listing menu meta nobr ol p pre ruby s small span strike strong sub sup table tt u ul var`},
	{hostsHTMLInSVG, "desc foreignobject title"},
	{hostsHTMLInMath, "mi mn mo ms mtext"},
	{needsAttributes, "a annotation-xml area base font image img input link meta"},
}

// A kind is what is known of a tag name.
type kind struct {
	name    string
	element element
	traits  traits
}

func (k kind) is(t traits) bool { return k.traits&t != 0 }

var knownKinds = sync.OnceValue(func() map[string]kind {
	elements := map[string]element{
		"a": elemA, "annotation-xml": elemAnnotation, "area": elemArea, "base": elemBase,
		"br": elemBr, "button": elemButton, "caption": elemCaption,
		"dd": elemDd, "dt": elemDt, "font": elemFont, "frameset": elemFrameset, "image": elemImg, "img": elemImg,
		"input": elemInput, "li": elemLi, "link": elemLink, "math": elemMath, "meta": elemMeta,
		"noscript": elemNoscript, "ol": elemOl, "p": elemP, "script": elemScript, "select": elemSelect,
		"style": elemStyle, "svg": elemSVG, "table": elemTable, "tbody": elemTbody, "td": elemTd,
		"template": elemTemplate, "tfoot": elemTfoot, "th": elemTh, "thead": elemThead,
		"title": elemTitle, "tr": elemTr, "ul": elemUl,
		// The end tag of any heading closes any other.
		"h1": elemHeading, "h2": elemHeading, "h3": elemHeading, "h4": elemHeading, "h5": elemHeading, "h6": elemHeading,
	}
	kinds := map[string]kind{}
	for name, element := range elements {
		kinds[name] = kind{name: name, element: element}
	}
	for _, class := range namesByTrait {
		for name := range strings.FieldsSeq(class.names) {
			k, known := kinds[name]
			if !known {
				k = kind{name: name, element: namedElements + element(len(kinds))}
			}
			k.traits |= class.trait
			kinds[name] = k
		}
	}
	return kinds
})

const (
	maxElements  = 2048
	maxNameBytes = 64
)

// A vocabulary numbers the tag names of a document. Past its limits, all are elemOther.
type vocabulary struct {
	known  map[string]kind
	others map[string]element
}

func (v *vocabulary) reset() {
	if v.known == nil {
		v.known, v.others = knownKinds(), map[string]element{}
	}
	clear(v.others)
}

func (v *vocabulary) kindOf(name []byte) kind {
	if len(name) > maxNameBytes {
		return kind{}
	}
	var buffer [maxNameBytes]byte
	name = appendLower(buffer[:0], name)
	if k, known := v.known[string(name)]; known {
		return k
	}
	number, known := v.others[string(name)]
	if next := namedElements + element(len(v.known)+len(v.others)); !known && next < maxElements {
		number, v.others[string(name)] = next, next
	}
	return kind{element: number}
}
