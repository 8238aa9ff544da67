// Package page finds what a link graph needs in an HTML document.
package page

// Content is what a document says, whatever URL it was served from. Its strings
// are UTF-8, and share no memory with the document.
type Content struct {
	// Title and each Anchor have single spaces for white space, and are cut at MaxTextBytes.
	Title string
	// Base and Canonical are hrefs as written, or "".
	Base, Canonical string
	// Encoding is the name of the document's, in which queries are spelled; "" is UTF-8.
	Encoding string
	// NoFollow says that a robots meta tag covers all the links.
	NoFollow bool
	Links    []Link
}

// A Link is an <a> or an <area> that has an href.
type Link struct {
	Href, Anchor string
	// NoFollow says that its rel has nofollow, ugc or sponsored.
	NoFollow bool
}

// MaxTextBytes keeps an anchor that is never closed from holding the whole page.
const MaxTextBytes = 1000

// MaxLinks is where Parse stops reading. A page that has this many has more than
// the 250,000 allowed, and its Content is incomplete.
const MaxLinks = 250_000 + 1
