package site

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/rondo/rondo/crawl/internal/address"
	"github.com/rondo/rondo/internal/files"
)

// A role is what a name in a folder is, as far as that is known without reading it.
type role uint8

const (
	noFile    role = iota // a link that dangles or loops, a pipe or a device
	asset                 // a file that is no page
	maybePage             // a file whose first bytes decide
	surePage
	indexedFolder
)

func hasHTMLEnding(name string) bool {
	return slices.Contains([]string{".html", ".htm", ".xhtml"}, strings.ToLower(path.Ext(name)))
}

// pageType is the one that a server gives a page. As HTML, a <script/> would hide all that follows it.
func pageType(name string) string {
	if file, _, _ := cutQuery(name); strings.EqualFold(path.Ext(file), ".xhtml") {
		return "application/xhtml+xml"
	}
	return "text/html"
}

// cutQuery undoes wget's naming. If wget has added .html, it has also made the
// links escape the question mark, which is then part of the name.
func cutQuery(name string) (file, query string, found bool) {
	if hasHTMLEnding(name) {
		return name, "", false
	}
	return strings.Cut(name, "?")
}

func roleOf(name string) role {
	file, _, _ := cutQuery(name)
	extension := strings.ToLower(path.Ext(file))
	switch {
	case hasHTMLEnding(file):
		return surePage
	case hasHTMLEnding(strings.TrimSuffix(file, path.Ext(file))): // a backup, or wget's second copy
		return asset
	case !isTelling(extension):
		return maybePage
	}
	return asset
}

// isTelling is false for the extensions of scripts that make pages, and for
// what only follows a dot, as in release-1.2 or St._Louis.
func isTelling(extension string) bool {
	switch extension {
	case "", ".", ".php", ".php3", ".php4", ".php5", ".phtml", ".asp", ".aspx", ".jsp", ".jspx", ".jsf", ".do", ".action",
		".cfm", ".cgi", ".pl", ".shtml", ".shtm":
		return false
	}
	return len(extension) <= len(".woff2") && 'a' <= extension[1] && extension[1] <= 'z' &&
		strings.Trim(extension[1:], "abcdefghijklmnopqrstuvwxyz0123456789") == ""
}

// startsAsHTML follows the WHATWG's sniffing, but looks past a byte-order mark
// and an XML declaration.
func startsAsHTML(file io.ReaderAt) (bool, error) {
	head, err := io.ReadAll(io.NewSectionReader(file, 0, 4096))
	head = bytes.TrimSpace(bytes.TrimPrefix(head, []byte("\uFEFF")))
	if bytes.HasPrefix(head, []byte("<?xml")) {
		return bytes.Contains(head, []byte("<html")), err
	}
	// The standard wants a space or > after a tag's name, but a line may end there.
	return strings.HasPrefix(http.DetectContentType(bytes.Join(bytes.Fields(head), []byte(" "))), "text/html"), err
}

// isPage leaves any fault for whoever reads the file to report.
func isPage(ctx context.Context, path string, r role) bool {
	if r != maybePage {
		return r == surePage
	}
	file, err := files.Open(ctx, path)
	if err != nil {
		return false
	}
	defer file.Close()
	html, _ := startsAsHTML(file)
	return html
}

// fileURL returns the last segment of a file's URL, with any query. There wget
// has left the percent signs that matter.
func fileURL(name string) string {
	file, query, found := cutQuery(name)
	if found {
		return segment(file) + "?" + escape(query, "#")
	}
	return segment(file)
}

// Respell gives a path under a base the spelling of the file that a server
// would find for it, as for C%2B%2B.html and C++.html.
func Respell(baseURL, pathAndQuery string) string {
	path, _, _ := strings.Cut(pathAndQuery, "?")
	segments := strings.Split(path, "/")
	for i, spelled := range segments {
		if name, err := url.PathUnescape(spelled); err == nil && !strings.Contains(name, "/") {
			segments[i] = segment(name)
		}
	}
	respelled, err := address.Parse(baseURL + strings.Join(segments, "/") + pathAndQuery[len(path):])
	if err != nil {
		return baseURL + pathAndQuery
	}
	return respelled
}

func segment(name string) string { return escape(name, `%#?\`) }

// escape touches only what a URL parser would misread, drop or replace. It
// keeps %2B and + apart, so escaping more would part a file from its links.
func escape(text, special string) string {
	var escaped []byte
	for _, c := range []byte(text) {
		if c <= ' ' || c > '~' || strings.IndexByte(special, c) >= 0 {
			escaped = fmt.Appendf(escaped, "%%%02X", c)
		} else {
			escaped = append(escaped, c)
		}
	}
	return string(escaped)
}
