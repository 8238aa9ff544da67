// Package address spells http and https URLs as a browser does, by the WHATWG
// URL standard, and finds their hosts and domains.
//
// Hosts, ports and users that are not plainly safe go to the whatwg-url library.
// Paths and queries are joined here, since the library takes microseconds for a
// short one and quadratic time for a long one. The tests hold the two equal.
package address

import (
	"errors"
	"strings"
)

// MaxBytes is the limit on a resolved URL.
const MaxBytes = 8 << 10

// The reasons for which a URL is refused. They are returned bare.
var (
	ErrNotHTTP = errors.New("not an http or https URL")
	ErrInvalid = errors.New("not a valid URL")
	ErrTooLong = errors.New("the URL is too long")
)

// Parse returns an absolute http or https URL as a browser spells it, without
// its fragment. Bytes of a path or query that are not UTF-8 are percent-encoded
// as they are, so that different URLs stay different.
func Parse(raw string) (string, error) {
	var r Resolver
	return r.Resolve(raw)
}

// WithoutIndex turns /d/index.html?q into /d/?q.
func WithoutIndex(url string) string {
	const index = "index.html"
	if !strings.Contains(url, index) {
		return url
	}
	_, pathStart := hostSpan(url)
	pathEnd := pathStart + endsPath.index(url[pathStart:])
	if !strings.HasSuffix(url[pathStart:pathEnd], "/"+index) {
		return url
	}
	return url[:pathEnd-len(index)] + url[pathEnd:]
}
