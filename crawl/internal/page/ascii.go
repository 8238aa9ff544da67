package page

const whiteSpace = " \t\n\f\r"

// A byteSet has true at each of its members.
type byteSet [256]bool

var (
	spaces            = setOf(whiteSpace)
	spacesAndSlash    = setOf(whiteSpace + "/")
	endsTagName       = setOf(whiteSpace + "/>")
	endsAttributeName = setOf(whiteSpace + "/>=")
	endsBareValue     = setOf(whiteSpace + ">")
)

func setOf(members string) (set byteSet) {
	for _, c := range []byte(members) {
		set[c] = true
	}
	return set
}

// find returns the place of the first member from i on, or len(b).
func (set *byteSet) find(b []byte, i int) int {
	for i < len(b) && !set[b[i]] {
		i++
	}
	return i
}

// skip returns the place of the first other byte from i on, or len(b).
func (set *byteSet) skip(b []byte, i int) int {
	for i < len(b) && set[b[i]] {
		i++
	}
	return i
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isAlphanumeric(c byte) bool { return isLetter(c) || '0' <= c && c <= '9' }

func toLower(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c | 0x20
	}
	return c
}

func appendLower(to, b []byte) []byte {
	for _, c := range b {
		to = append(to, toLower(c))
	}
	return to
}

// startsWith ignores the case of ASCII letters only, as HTML does.
func startsWith(b []byte, lowerCase string) bool {
	if len(b) < len(lowerCase) {
		return false
	}
	for i := range len(lowerCase) {
		if toLower(b[i]) != lowerCase[i] {
			return false
		}
	}
	return true
}

func equals(b []byte, lowerCase string) bool {
	return len(b) == len(lowerCase) && startsWith(b, lowerCase)
}
