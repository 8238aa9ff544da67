package page

import "bytes"

// hasKeyword reports whether a list such as a rel has any of the keywords.
func hasKeyword(list []byte, keywords ...string) bool {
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

// forbidsFollowing reads the content of a robots meta tag.
func forbidsFollowing(content []byte) bool {
	for rule := range bytes.FieldsFuncSeq(content, func(c rune) bool { return c == ',' || c == ';' }) {
		// The "none" of "max-image-preview: none" is only a value.
		name, _, _ := bytes.Cut(rule, []byte(":"))
		if hasKeyword(rule, "nofollow") || hasKeyword(name, "none") {
			return true
		}
	}
	return false
}
