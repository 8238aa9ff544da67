// Package fetch is what the readers of crawls have in common.
package fetch

import (
	"slices"

	"github.com/rondo/rondo/crawl/internal/page"
	"github.com/rondo/rondo/iterate"
)

// A Source yields every record of a crawl, under its URL as the input spells it.
type Source = iterate.Source[string, Record]

// A Kind says what a record is.
type Kind uint8

// The kinds of record.
const (
	// Bookkeeping is no capture: a request, metadata, a DNS lookup and the like.
	Bookkeeping Kind = iota
	// Resource is HTML from an http or https URL that was stored without its response.
	Resource
	// TooLarge would be a Page, but has more than MaxPageBytes.
	TooLarge
	// Revisit repeats the content of another record.
	Revisit
	// Other is a response that is neither of the two below, such as an image or a 404.
	Other
	// Redirect has the status 301, 302, 303, 307 or 308, and a Location.
	Redirect
	// Page is a 2xx response with HTML.
	Page
)

// Redirects says whether a response is a [Redirect].
func Redirects(status int, location string) bool {
	return location != "" && slices.Contains([]int{301, 302, 303, 307, 308}, status)
}

// MaxPageBytes is the limit on a page once it is decoded.
const MaxPageBytes = 32 << 20

// A Record is one thing that a crawl says about a URL.
type Record struct {
	Kind Kind
	// Date is in microseconds since 1970, or 0 if the input has none.
	Date int64
	// Digest is the payload's, as "algorithm:hex" in lower case, or "".
	Digest string

	// These are the response's, as written. A Revisit without headers has the Status 0.
	Status                int
	ContentType, Location string
	RobotsHeaders         []string // X-Robots-Tag
	LinkHeaders           []string

	// A Page has its Content or, if that is nil, its HTML without any
	// compression. The HTML is valid only while the record is being mapped.
	Content *page.Content
	HTML    []byte

	// A Revisit may name its original. If it is NotModified, its own Digest says nothing.
	OriginalURL  string
	OriginalDate int64
	NotModified  bool
}
