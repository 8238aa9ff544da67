package address

import (
	"strings"

	"golang.org/x/net/publicsuffix"
)

// Domain returns the registrable domain of a host under the ICANN section of the
// public suffix list, spelled as by Host. An IP address, a single label and a
// public suffix are their own domains.
func Domain(host string) string {
	return registrable(normalHost(host))
}

func registrable(host string) string {
	if strings.HasPrefix(host, "[") || isIPAddress(host) {
		return host
	}
	dot := len(host) - len(icannSuffix(host)) - 1
	if dot < 0 || host[len(host)-1] == '.' {
		return host
	}
	return host[strings.LastIndexByte(host[:dot], '.')+1:]
}

func icannSuffix(host string) string {
	for {
		suffix, _ := publicsuffix.PublicSuffix(host)
		_, parent, hasParent := strings.Cut(suffix, ".")
		if !hasParent {
			return suffix
		}
		// The flag that comes with a host can be that of a longer rule, which did not match.
		if _, icann := publicsuffix.PublicSuffix(suffix); icann {
			return suffix
		}
		host = parent
	}
}

// IsTopLevel says whether a label, in lower case, is a top-level domain that ICANN knows.
func IsTopLevel(label string) bool {
	_, icann := publicsuffix.PublicSuffix("a." + label)
	return icann
}

const www = "www."

func startsWithWWW(host string) bool {
	return len(host) >= len(www) && strings.EqualFold(host[:len(www)], www)
}

// HostWithoutWWW removes "www." from the front of a host, unless it is part of
// the domain, as in www.gov.uk and www.localhost.
func HostWithoutWWW(host string) string {
	if !startsWithWWW(host) {
		return host
	}
	name := normalHost(host)
	subdomains := name[:len(name)-len(registrable(name))]
	for startsWithWWW(subdomains) && startsWithWWW(host) {
		host, subdomains = host[len(www):], subdomains[len(www):]
	}
	return host
}

// WithoutWWW applies HostWithoutWWW to the host of a URL.
func WithoutWWW(url string) string {
	start, end := hostSpan(url)
	host := HostWithoutWWW(url[start:end])
	if len(host) == end-start {
		return url
	}
	return url[:start] + url[end-len(host):]
}
