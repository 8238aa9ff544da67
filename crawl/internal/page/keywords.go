package page

import "bytes"

// HasKeyword reports whether a list such as a rel has any of the keywords.
func HasKeyword(list []byte, keywords ...string) bool {
	for end := 0; end < len(list); {
		start := spaces.skip(list, end)
		end = spaces.find(list, start)
		for _, keyword := range keywords {
			if equals(list[start:end], keyword) {
				return true
			}
		}
	}
	return false
}

// ForbidsFollowing reads the content of a robots meta tag.
func ForbidsFollowing(content []byte) bool {
	for rule := range bytes.FieldsFuncSeq(content, func(c rune) bool { return c == ',' || c == ';' }) {
		// The "none" of "max-image-preview: none" is only a value.
		name, _, _ := bytes.Cut(rule, []byte(":"))
		if HasKeyword(rule, "nofollow") || HasKeyword(name, "none") {
			return true
		}
	}
	return false
}

// WithholdsRank reads a link's rel. Google, which defines these words, also lets commas part them.
func WithholdsRank(rel []byte) bool {
	for list := range bytes.SplitSeq(rel, []byte(",")) {
		if HasKeyword(list, "nofollow", "ugc", "sponsored") {
			return true
		}
	}
	return false
}
