package address

import "strings"

// A byteSet has true at each of its members.
type byteSet [256]bool

const (
	lowerCase = "abcdefghijklmnopqrstuvwxyz"
	upperCase = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits    = "0123456789"
)

var (
	endsScheme    = allBut(lowerCase + upperCase + digits + "+-.")
	endsAuthority = setOf(`/\?#`)
	endsPath      = setOf("?#")
	endsSegment   = setOf(`/\`)
	oddInHost     = allBut(lowerCase + digits + "-._")
	tabOrNewline  = setOf("\t\n\r")

	escapedInPath  = unprintableOr("\"#<>?^`{}")
	escapedInQuery = unprintableOr(`"#<>'`)
)

func setOf(members string) *byteSet {
	var set byteSet
	for _, c := range []byte(members) {
		set[c] = true
	}
	return &set
}

func allBut(others string) *byteSet {
	set := setOf(others)
	for c := range set {
		set[c] = !set[c]
	}
	return set
}

func unprintableOr(members string) *byteSet {
	set := setOf(members)
	for c := range set {
		set[c] = set[c] || c <= ' ' || c > '~'
	}
	return set
}

// index returns the place of the first member in s, or len(s).
func (set *byteSet) index(s string) int {
	for i := range len(s) {
		if set[s[i]] {
			return i
		}
	}
	return len(s)
}

// appendEscaped appends s with the members percent-encoded.
func (set *byteSet) appendEscaped(url []byte, s string) []byte {
	const hex = "0123456789ABCDEF"
	for {
		i := set.index(s)
		url = append(url, s[:i]...)
		if i == len(s) {
			return url
		}
		url = append(url, '%', hex[s[i]>>4], hex[s[i]&15])
		s = s[i+1:]
	}
}

var tabAndNewlineRemover = strings.NewReplacer("\t", "", "\n", "", "\r", "")

// clean removes the fragment, and the white space that a browser ignores.
func clean(href string) string {
	for href != "" && href[0] <= ' ' {
		href = href[1:]
	}
	for href != "" && href[len(href)-1] <= ' ' {
		href = href[:len(href)-1]
	}
	href, _, _ = strings.Cut(href, "#")
	if tabOrNewline.index(href) < len(href) {
		return tabAndNewlineRemover.Replace(href)
	}
	return href
}

// cutScheme returns the scheme in lower case, or "", and what follows its colon.
func cutScheme(href string) (scheme, rest string) {
	end := endsScheme.index(href)
	if end == len(href) || href[end] != ':' || !isLetter(href[0]) {
		return "", href
	}
	return strings.ToLower(href[:end]), href[end+1:]
}

// cutAuthority skips any slashes, and returns the user, host and port, and what follows them.
func cutAuthority(s string) (authority, rest string) {
	for hasSlashAt(s, 0) {
		s = s[1:]
	}
	end := endsAuthority.index(s)
	return s[:end], s[end:]
}

func hasSlashAt(s string, i int) bool { return i < len(s) && endsSegment[s[i]] }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isHTTP(scheme string) bool { return scheme == "http" || scheme == "https" }
