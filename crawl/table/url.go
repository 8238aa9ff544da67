package table

import (
	"cmp"
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/rondo/rondo/crawl/internal/address"
	"github.com/rondo/rondo/internal/input"
)

// Key returns the row of a URL, as that is spelt. It has the host reversed, so that a domain's pages
// lie together: https://www.example.org/a is "org.example.www/a". Anything but plain https follows
// a space, as in "org.example.www/a http".
func Key(page string) string {
	host := address.Host(page)
	if strings.ContainsAny(host, " /\x00") {
		host = ""
	}
	scheme, rest, _ := strings.Cut(page, "://")
	path := strings.IndexByte(rest, '/')
	if path < 0 || strings.ContainsAny(page, " \x00") || reversed(reversed(host)) != host {
		return reversed(host) + "/ =" + url.PathEscape(page)
	}
	switch row := reversed(host) + rest[path:]; {
	case rest[:path] == host && scheme == "https":
		return row
	case rest[:path] == host && scheme == "http":
		return row + " http"
	default:
		return row + " @" + scheme + "://" + rest[:path]
	}
}

// URL undoes [Key]. A row that is no key is returned as it is.
func URL(row string) string {
	place, origin, _ := strings.Cut(row, " ")
	host, path, found := strings.Cut(place, "/")
	switch {
	case !found:
	case origin == "":
		return "https://" + reversed(host) + "/" + path
	case origin == "http":
		return "http://" + reversed(host) + "/" + path
	case origin[0] == '@':
		return origin[1:] + "/" + path
	case origin[0] == '=':
		if page, err := url.PathUnescape(origin[1:]); err == nil {
			return page
		}
	}
	return row
}

func reversed(host string) string {
	if host == "" || host[len(host)-1] <= '9' {
		if _, err := netip.ParseAddr(host); err == nil || host == "" {
			return host
		}
	}
	labels := strings.Split(host, ".")
	slices.Reverse(labels)
	return strings.Join(labels, ".")
}

// checkDomain refuses what would stand for more than it seems to, or for nothing.
func checkDomain(domain string) error {
	host := strings.TrimSuffix(strings.TrimSpace(domain), "/")
	if _, rest, hasScheme := strings.Cut(host, "://"); hasScheme {
		host = rest
	}
	if host == "" || host[0] == '.' || strings.ContainsAny(host, "/\\*@?#, ") || strings.LastIndexByte(host, ':') > strings.LastIndexByte(host, ']') {
		return fmt.Errorf("%s is no domain; give a host alone, such as example.org, which takes in all its subdomains, ports and paths", input.Quote(domain))
	}
	return nil
}

// prefixOfURLs returns one as a browser spells it, or "" for a prefix of rows.
func prefixOfURLs(prefix string) string {
	if scheme, _, _ := strings.Cut(strings.ToLower(prefix), "://"); len(scheme) == len(prefix) || scheme != "http" && scheme != "https" {
		return ""
	}
	spelt, _ := address.Parse(prefix)
	return cmp.Or(spelt, prefix)
}

// domainSpan has the host's own rows and its subdomains', since "." comes just before "/".
func domainSpan(domain string) span {
	if !strings.Contains(domain, "://") {
		domain = "http://" + strings.TrimSpace(domain)
	}
	host := reversed(address.Host(domain))
	return span{host + ".", host + "0"}
}
