package address

import (
	"cmp"
	"errors"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"
)

// maxHrefBytes leaves room for dot segments, which make a URL shorter.
const maxHrefBytes = 8 * MaxBytes

// A Resolver resolves the hrefs of one page after another. It is for one
// goroutine. The zero value is ready, and takes only absolute URLs.
type Resolver struct {
	base     base
	encoding queryEncoding
	origins  originCache
	buffer   []byte
}

// A base is the URL that relative ones start from. Each string is a prefix of the next.
type base struct {
	scheme, origin, folder, file, url string
	// err says why there is no url.
	err error
}

func newBase(url string) base {
	scheme, rest := cutScheme(url)
	_, rest = cutAuthority(rest)
	if !isHTTP(scheme) || !strings.HasPrefix(rest, "/") {
		return base{}
	}
	file, _, _ := strings.Cut(url, "?")
	return base{
		scheme: scheme,
		origin: url[:len(url)-len(rest)],
		folder: file[:strings.LastIndexByte(file, '/')+1],
		file:   file,
		url:    url,
	}
}

// SetPage starts a page, given its URL from Parse, the href of its <base> or "",
// and the name of its encoding or "" for UTF-8. As in a browser, a base is
// ignored if it does not parse or is a data: or javascript: URL.
func (r *Resolver) SetPage(url, baseHref, encoding string) {
	r.base = newBase(url)
	r.encoding.set(encoding)
	if baseHref == "" {
		return
	}
	switch resolved, err := r.Resolve(baseHref); {
	case err == nil:
		r.base = newBase(resolved)
	case errors.Is(err, ErrTooLong), errors.Is(err, ErrNotHTTP) && isOtherBase(clean(baseHref)):
		r.base = base{err: err}
	}
}

// isOtherBase reports whether a browser takes a URL that is not HTTP as a base.
func isOtherBase(href string) bool {
	if scheme, _ := cutScheme(href); scheme == "data" || scheme == "javascript" {
		return false
	}
	_, err := whatwg.Parse(href[:min(len(href), maxAuthorityBytes)])
	return err == nil
}

// Resolve returns the URL that an href on the page leads to, spelled as by Parse.
func (r *Resolver) Resolve(href string) (string, error) {
	scheme, rest := cutScheme(clean(href))
	if scheme != "" && !isHTTP(scheme) {
		return "", ErrNotHTTP
	}
	if len(rest) > maxHrefBytes {
		return "", ErrTooLong
	}
	if scheme != "" && scheme != r.base.scheme {
		return r.absolute(scheme, rest)
	}
	switch {
	case r.base.url == "":
		return "", cmp.Or(r.base.err, ErrInvalid)
	case rest == "":
		return r.base.url, nil
	case hasSlashAt(rest, 0) && hasSlashAt(rest, 1):
		return r.absolute(r.base.scheme, rest)
	case hasSlashAt(rest, 0):
		return r.finish(append(r.buffer[:0], r.base.folder[:len(r.base.origin)+1]...), len(r.base.origin), rest[1:])
	case rest[0] == '?':
		return r.finish(append(r.buffer[:0], r.base.file...), len(r.base.origin), rest)
	default:
		return r.finish(append(r.buffer[:0], r.base.folder...), len(r.base.origin), rest)
	}
}

func (r *Resolver) absolute(scheme, rest string) (string, error) {
	authority, rest := cutAuthority(rest)
	url := append(append(r.buffer[:0], scheme...), "://"...)
	if isPlainHost(authority) {
		url = append(url, authority...)
	} else {
		origin, err := r.origins.parse(append(url, authority...))
		if err != nil {
			return "", err
		}
		url = append(url[:0], origin...)
	}
	if hasSlashAt(rest, 0) {
		rest = rest[1:]
	}
	return r.finish(append(url, '/'), len(url), rest)
}

// finish adds a relative path and a query to url, whose own path starts at root.
func (r *Resolver) finish(url []byte, root int, rest string) (string, error) {
	path, query, hasQuery := strings.Cut(rest, "?")
	url = appendPath(url, root, path)
	if hasQuery {
		url = r.encoding.appendQuery(append(url, '?'), query)
	}
	if len(url) > MaxBytes {
		return "", ErrTooLong
	}
	r.buffer = url
	return string(url), nil
}
