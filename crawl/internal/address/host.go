package address

import (
	"net/netip"
	"strings"
)

// Host returns the host of a URL in any spelling, or "" if it has none. It is in
// lower case and Punycode, without user, port or final dot; an IPv6 address
// keeps its brackets. A host that a browser would refuse is only put in lower case.
func Host(url string) string {
	start, end := hostSpan(url)
	return normalHost(url[start:end])
}

// hostSpan returns where the host stands in a URL, or an empty span.
func hostSpan(url string) (start, end int) {
	scheme, rest := cutScheme(strings.TrimLeft(url, " \t\r\n"))
	hasAuthority := strings.HasPrefix(rest, "//") && !hasSlashAt(rest, 2)
	if !isHTTP(scheme) && !hasAuthority {
		return 0, 0
	}
	authority, rest := cutAuthority(rest)
	host := authority[strings.LastIndexByte(authority, '@')+1:]
	start = len(url) - len(rest) - len(host)
	if colon := strings.LastIndexByte(host, ':'); colon > strings.LastIndexByte(host, ']') {
		host = host[:colon]
	}
	return start, start + len(host)
}

func normalHost(host string) string {
	// Punycode is plain here: whether or not it is valid, it stays as it is.
	isPlain := oddInHost.index(host) == len(host) && (isIPAddress(host) || !mayEndInNumber(host))
	if !isPlain && endsAuthority.index(host) == len(host) {
		if origin, err := parseOrigin("http://" + strings.TrimSpace(host)); err == nil {
			host = strings.TrimPrefix(origin, "http://")
		} else {
			host = strings.ToLower(host)
		}
	}
	if trimmed := strings.TrimRight(host, "."); trimmed != "" {
		return trimmed
	}
	return host
}

func mayEndInNumber(host string) bool {
	lastLabel := host[strings.LastIndexByte(host, '.')+1:]
	return lastLabel == "" || !isLetter(lastLabel[0])
}

func isIPAddress(host string) bool {
	if !mayEndInNumber(host) {
		return false
	}
	_, err := netip.ParseAddr(host)
	return err == nil
}
